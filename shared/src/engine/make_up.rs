//! Checking a past day, for a price.

use super::rewards::RewardContext;
use super::{Outcome, RulesEngine};
use crate::{Amounts, Day, Dispenser, Earnings, EventDetails, Extreme, Price, Refusal, Status};

/// What a make-up uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    Allowance { cost: u32 },
    Card,
}

impl Payment {
    pub fn price(self) -> Price {
        Price {
            points: self.cost(),
            cards: u32::from(self == Self::Card),
        }
    }

    /// The points that it charges.
    pub(crate) fn cost(self) -> u32 {
        match self {
            Self::Allowance { cost } => cost,
            Self::Card => 0,
        }
    }

    /// What it does to the balances.
    fn amounts(self) -> Amounts {
        match self {
            Self::Allowance { cost } => Amounts::points(-i64::from(cost)),
            Self::Card => Amounts::cards(-1),
        }
    }
}

impl RulesEngine<'_> {
    /// Like [`RulesEngine::make_up_with`], at the current price and with any random reward at its
    /// minimum.
    pub fn make_up(&mut self, day: Day) -> Result<Outcome, Refusal> {
        self.make_up_with(day, None, &Extreme::Least)
    }

    /// `agreed` is the price that the user was shown. If the price has changed, even to a lower
    /// one, the make-up is refused.
    pub fn make_up_with(
        &mut self,
        day: Day,
        agreed: Option<Price>,
        dispenser: &dyn Dispenser,
    ) -> Result<Outcome, Refusal> {
        let today = self.today;
        self.require_running_on(today)?;
        if day >= today {
            return Err(Refusal::DayNotPast { day, today });
        }
        let earliest = self.earliest_make_up();
        if day < earliest {
            return Err(Refusal::OutsideWindow { day, earliest });
        }
        if self.user.history.is_checked(day) {
            return Ok(Outcome::repeat(day));
        }
        let payment = self.make_up_payment()?;
        let price = payment.price();
        if agreed.is_some_and(|agreed| agreed != price) {
            return Err(Refusal::PriceChanged { price });
        }

        if let Payment::Allowance { .. } = payment {
            self.user.account.make_ups.use_one(today.month());
        }
        self.prepare_month(day.month());
        let context = RewardContext {
            day,
            rules: self.rules,
            dispenser,
            thawed: &[],
        };
        let (reward, skipped) = self.earn(Status::MadeUp, context);
        let streak_length = self.set_status(day, Status::MadeUp);
        let details = EventDetails::MadeUp {
            day,
            streak_length,
            earnings: Earnings::from(&reward),
            cost: payment.cost(),
        };
        self.record_reward(details, &reward, &payment.amounts());
        self.finish_action();
        Ok(Outcome {
            new: true,
            day,
            reward,
            skipped,
            payment: Some(payment),
        })
    }

    /// The earliest day that can be made up. It is always in an open month, however wide the window
    /// is.
    pub fn earliest_make_up(&self) -> Day {
        let window_start = self
            .today
            .plus(-i64::from(self.rules.make_up.window_days.get()));
        let history = &self.user.history;
        let first_day = self.rules.starts.unwrap_or(Day::FIRST);
        let earliest = window_start.max(first_day).max(history.first_open_day());
        // If the summary holds a checked day, the user's first day is before every open month.
        if self.rules.make_up.before_first || history.summary().total > 0 {
            return earliest;
        }
        let first_checked = history.checked_days().next();
        earliest.max(first_checked.unwrap_or(self.today))
    }

    /// What the next make-up would use.
    pub fn make_up_payment(&self) -> Result<Payment, Refusal> {
        let cost = self.rules.make_up.cost;
        let Amounts { points, cards, .. } = self.user.account.balances;
        let has_allowance = self.allowance_left() > 0;
        if has_allowance && points >= i64::from(cost) {
            Ok(Payment::Allowance { cost })
        } else if cards > 0 {
            Ok(Payment::Card)
        } else if has_allowance {
            Err(Refusal::NotEnoughPoints { cost, points })
        } else {
            Err(Refusal::NoMakeUpsLeft)
        }
    }

    pub fn allowance_left(&self) -> u32 {
        let used = self.user.account.make_ups.used_in(self.today.month());
        self.rules.make_up.per_month.saturating_sub(used)
    }

    /// The allowance left, plus cards.
    pub fn make_ups_left(&self) -> i64 {
        i64::from(self.allowance_left()) + self.user.account.balances.cards
    }
}
