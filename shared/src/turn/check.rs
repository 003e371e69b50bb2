//! What users do themselves: check in and make up.

use super::{Change, Turn};
use crate::rules::Growth;
use crate::{Amounts, Day, Refusal, Reward, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// False for a repeat.
    pub new: bool,
    pub day: Day,
    pub reward: Reward,
    /// Only a new make-up has one.
    pub payment: Option<Payment>,
}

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

impl Outcome {
    fn repeat(day: Day) -> Self {
        Self {
            new: false,
            day,
            reward: Reward::default(),
            payment: None,
        }
    }

    /// The points charged.
    pub fn cost(&self) -> u32 {
        if let Some(Payment::Allowance { cost }) = self.payment {
            cost
        } else {
            0
        }
    }
}

impl Turn<'_> {
    /// Checks today. `named` is the day that the caller believes it is.
    pub fn check_in(&mut self, named: Option<Day>) -> Result<Outcome, Refusal> {
        let (day, today) = (named.unwrap_or(self.today), self.today);
        // Yesterday is accepted only as a retry that crossed midnight.
        if (day == today || Some(day) == today.previous()) && self.user.history.is_checked(day) {
            Ok(Outcome::repeat(day))
        } else if day == today {
            Ok(self.check(day, None))
        } else {
            Err(Refusal::DayChanged { day, today })
        }
    }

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

    fn check(&mut self, day: Day, payment: Option<Payment>) -> Outcome {
        let outcome = Outcome {
            new: true,
            day,
            reward: self.reward_for(day, payment.is_none()),
            payment,
        };
        let status = match payment {
            None => Status::Checked,
            Some(_) => Status::MadeUp,
        };
        self.user.history.set(day, status);
        let streak_length = self.user.history.streak_as_of(day);
        let reward = outcome.reward.clone();
        self.record(match payment {
            None => Change::Checked {
                day,
                streak_length,
                reward,
            },
            Some(payment) => Change::MadeUp {
                day,
                streak_length,
                reward,
                payment,
            },
        });
        self.finish_action();
        outcome
    }

    fn reward_for(&self, day: Day, on_the_day: bool) -> Reward {
        let history = &self.user.history;
        if history.marks(day.month()).revoked.contains(day.offset()) {
            return Reward::default();
        }
        let (before, after) = (history.run_before(day), history.run_after(day));
        // A frozen day had already joined its two sides.
        let growth = Growth {
            parts: if history.is_covered(day) {
                [before + after, 0]
            } else {
                [before, after]
            },
        };
        let mut reward = growth.bonus(&self.user.account, self.rules);
        if on_the_day {
            reward.points += self.rules.points.daily_for(growth.length());
        }
        reward
    }
}
