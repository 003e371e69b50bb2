//! Checking a past day, for a price.

use super::{Outcome, Turn};
use crate::{Amounts, Day, Refusal};

/// What a make-up uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    Allowance { cost: u32 },
    Card,
}

impl Payment {
    /// What it does to the balances.
    pub(super) fn amounts(self) -> Amounts {
        match self {
            Self::Allowance { cost } => Amounts {
                points: -i64::from(cost),
                ..Amounts::default()
            },
            Self::Card => Amounts {
                cards: -1,
                ..Amounts::default()
            },
        }
    }
}

impl Turn<'_> {
    pub fn make_up(&mut self, day: Day) -> Result<Outcome, Refusal> {
        let (today, earliest) = (self.today, self.earliest_make_up());
        if day >= today {
            return Err(Refusal::DayNotPast { day, today });
        }
        if day < earliest {
            return Err(Refusal::OutsideWindow { day, earliest });
        }
        if self.user.history.is_checked(day) {
            return Ok(Outcome::repeat(day));
        }
        let payment = self.make_up_payment()?;
        if payment != Payment::Card {
            self.user.account.make_ups.use_one(today.month());
        }
        Ok(self.check(day, Some(payment)))
    }

    /// Archived months stay out of reach, even if the window has grown since.
    pub fn earliest_make_up(&self) -> Day {
        let window_start = self.today.plus(-i64::from(self.rules.make_up.window_days));
        window_start.max(self.user.history.summary().until.first_day())
    }

    /// What the next make-up would use.
    pub fn make_up_payment(&self) -> Result<Payment, Refusal> {
        let (cost, Amounts { points, cards, .. }) =
            (self.rules.make_up.cost, self.user.account.balances);
        match self.allowance_left() {
            1.. if points >= cost.into() => Ok(Payment::Allowance { cost }),
            _ if cards > 0 => Ok(Payment::Card),
            1.. => Err(Refusal::NotEnoughPoints { cost, points }),
            0 => Err(Refusal::NoMakeUpsLeft),
        }
    }

    pub fn allowance_left(&self) -> u32 {
        self.rules
            .make_up
            .per_month
            .saturating_sub(self.user.account.make_ups.used_in(self.today.month()))
    }

    /// The allowance left, plus cards.
    pub fn make_ups_left(&self) -> i64 {
        i64::from(self.allowance_left()) + self.user.account.balances.cards
    }
}
