//! The user's progress towards the prizes of today's month.

use serde::Serialize;

use crate::user::Tally;
use crate::{DaySet, MonthGoal, Prize, RewardRule, RulesEngine, SkippedPrizes};

/// A prize for checking a number of days in the current month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct MonthPrize {
    /// How many checked days it needs. For a full month, that leaves out the rest days and days off
    /// that are not checked.
    pub days: u32,
    /// Whether it is, or includes, the prize for a full month.
    pub full: bool,
    /// Whether the user has already reached it this month.
    pub reached: bool,
    /// Whether it has been paid in full. A prize can be reached without that, as by an import.
    pub paid: bool,
    /// What it pays.
    pub prize: Prize,
}

impl RulesEngine<'_> {
    /// Fewest days first. It leaves out the prizes that the track's dates put out of reach.
    pub(super) fn month_prizes(&self, tally: Tally) -> Vec<MonthPrize> {
        let listed = self.rules.rewards.monthly.iter();
        let mut prizes = Vec::<MonthPrize>::new();
        for (goal, prize) in listed.filter(|(_, prize)| !prize.is_nothing()) {
            let next = match *goal {
                MonthGoal::Days(days) => self.prize_for_count(days, prize, tally),
                MonthGoal::Full => self.prize_for_full_month(prize, tally),
            };
            let Some(next) = next else {
                continue;
            };
            let is_alike = |other: &&mut MonthPrize| {
                (other.days, other.reached, other.paid) == (next.days, next.reached, next.paid)
            };
            if let Some(alike) = prizes.iter_mut().find(is_alike) {
                alike.prize.add(prize);
                alike.full = true;
            } else {
                prizes.insert(
                    prizes.partition_point(|other| other.days <= next.days),
                    next,
                );
            }
        }
        prizes
    }

    fn prize_for_count(&self, days: u32, prize: &Prize, tally: Tally) -> Option<MonthPrize> {
        let reached = days <= tally.peak && !self.is_taken_back(days, tally);
        (reached || days <= self.running_days().count()).then(|| MonthPrize {
            days,
            full: false,
            reached,
            paid: reached && !self.is_skipped(RewardRule::Monthly, days),
            prize: prize.clone(),
        })
    }

    fn prize_for_full_month(&self, prize: &Prize, tally: Tally) -> Option<MonthPrize> {
        let month = self.today.month();
        let short = self.days_short_of_full(month, self.rules.rest_days);
        let days = (tally.count + short.count()).max(1);
        let reached =
            self.has_been_full(month, self.rules.rest_days) && !self.is_taken_back(days, tally);
        short
            .without(self.running_days())
            .is_empty()
            .then(|| MonthPrize {
                days,
                full: true,
                reached,
                paid: reached
                    && self.user.account.peaks.was_full(month)
                    && !self.is_skipped(RewardRule::Monthly, SkippedPrizes::FULL_MONTH),
                prize: prize.clone(),
            })
    }

    /// Whether an undo has taken back this month's prize for a count that lies ahead again.
    fn is_taken_back(&self, count: u32, tally: Tally) -> bool {
        let mut days = self
            .user
            .account
            .days_taken_back(RewardRule::Monthly, count);
        count > tally.count && days.any(|day| day.month() == self.today.month())
    }

    /// The days of today's month that are within the track's dates.
    fn running_days(&self) -> DaySet {
        DaySet::of_range(self.rules.dates(), self.today.month())
    }
}
