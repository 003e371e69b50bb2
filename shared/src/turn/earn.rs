//! What checking a day earns.

use super::{Change, Outcome, Payment, Turn};
use crate::rules::Growth;
use crate::{Day, Reward, Status};

impl Turn<'_> {
    pub(super) fn check(&mut self, day: Day, payment: Option<Payment>) -> Outcome {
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
