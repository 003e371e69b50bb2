//! Checking today.

use super::{Change, Outcome, Turn};
use crate::rules::Growth;
use crate::{Day, Refusal, Reward, RewardPart, Status};

impl Turn<'_> {
    /// Checks today. `named` is the day that the caller believes it is.
    pub fn check_in(&mut self, named: Option<Day>) -> Result<Outcome, Refusal> {
        let today = self.today;
        let day = named.unwrap_or(today);
        // Yesterday is accepted only as a retry that crossed midnight.
        let may_be_repeat = day == today || Some(day) == today.previous();
        if may_be_repeat && self.user.history.is_checked(day) {
            return Ok(Outcome::repeat(day));
        }
        if day != today {
            return Err(Refusal::DayChanged { day, today });
        }

        let reward = self.check_in_reward();
        let streak_length = self.mark(day, Status::Checked);
        self.record(Change::Checked {
            day,
            streak_length,
            reward: reward.clone(),
        });
        self.finish_action();
        Ok(Outcome {
            new: true,
            day,
            reward,
            payment: None,
        })
    }

    fn check_in_reward(&self) -> Reward {
        let history = &self.user.history;
        if history.is_revoked(self.today) {
            return Reward::default();
        }
        let growth = Growth::by_checking(self.today, history);
        let mut reward = Reward::default();
        reward.add(RewardPart::daily(
            self.rules.points.daily_for(growth.length()),
        ));
        growth.add_bonus(&mut reward, &self.user.account, self.rules);
        reward
    }
}
