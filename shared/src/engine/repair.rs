//! Buying a lost streak back, by freezing the days that were missed.

use serde::{Deserialize, Serialize};

use super::RulesEngine;
use super::rewards::RewardContext;
use crate::{Amounts, Day, Dispenser, Earnings, EventDetails, Refusal, Reward, Status};

/// A lost streak that can still be bought back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct RepairOffer {
    /// The missed days that the repair would freeze, earliest first.
    pub days: Vec<Day>,
    /// The current streak that it would give.
    pub streak: u32,
    /// What it costs in points.
    pub price: u32,
    /// The last day on which it can be bought.
    pub until: Day,
    /// How many repairs the user may still buy this month. It is null if there is no limit.
    #[cfg_attr(feature = "wire", schema(required))]
    pub left: Option<u32>,
}

impl RulesEngine<'_> {
    /// If several streaks were lost in time, the offer joins them all.
    pub fn repair_offer(&self) -> Option<RepairOffer> {
        let today = self.today;
        let rules = self.rules.streak_repair?;
        let history = &self.user.history;
        let within_days = i64::from(rules.within_days.get());
        let is_missed = |day: &Day| self.status(*day) == Status::Missed;
        let ends_a_streak = |day: &Day| is_missed(day) && history.run_before(*day) > 0;
        let earliest = today.plus(-within_days).max(history.first_open_day());
        let first = earliest.until(today).find(ends_a_streak)?;
        let since = first.through(today).filter(|day| history.is_checked(*day));
        let used = self.user.account.streak_repairs.used_in(today.month());
        self.rules.runs_on(today).then(|| RepairOffer {
            days: first.until(today).filter(is_missed).collect(),
            streak: history.run_before(first) + since.count() as u32,
            price: rules.price,
            until: first.plus(within_days).min(self.rules.dates().to),
            left: rules.per_month.map(|most| most.saturating_sub(used)),
        })
    }

    /// `agreed` is the price that the user was shown. The reward is what the joined runs earn, and
    /// no boost applies to it.
    pub fn repair_streak(
        &mut self,
        agreed: Option<u32>,
        dispenser: &dyn Dispenser,
    ) -> Result<Reward, Refusal> {
        let offer = self.repair_offer().ok_or(Refusal::NothingToRepair)?;
        let price = offer.price;
        let points = self.user.account.balances.points;
        if agreed.is_some_and(|agreed| agreed != price) {
            return Err(Refusal::RepairPriceChanged { price });
        }
        if offer.left == Some(0) {
            return Err(Refusal::NoRepairsLeft);
        }
        if points < i64::from(price) {
            return Err(Refusal::CannotAffordRepair { price, points });
        }

        self.user.account.streak_repairs.use_one(self.today.month());
        let mut reward = Reward::default();
        let mut streak_length = 0;
        for &day in &offer.days {
            streak_length = self.repair_day(day, &mut reward, dispenser);
        }
        let details = EventDetails::StreakRepaired {
            days: offer.days,
            streak_length,
            earnings: Earnings::from(&reward),
            cost: price,
        };
        self.record_reward(details, &reward, &Amounts::points(-i64::from(price)));
        self.finish_action();
        Ok(reward)
    }

    /// Adds what the day earns to `reward`, and returns the streak as of the day.
    fn repair_day(&mut self, day: Day, reward: &mut Reward, dispenser: &dyn Dispenser) -> u32 {
        self.prepare_month(day.month());
        let context = RewardContext {
            day,
            rules: self.rules,
            dispenser,
            thawed: &[],
        };
        self.pay_into(reward, self.awards_for(day, Status::Frozen), context);
        self.earn_again(Status::Frozen, context, reward);
        self.note_skipped_by_joining(day);
        let streak_length = self.set_status(day, Status::Frozen);
        self.note_frozen_free(day);
        self.note_best_streak();
        streak_length
    }
}
