//! Adding to a day's progress, until that reaches the goal.

use serde::Serialize;

use super::{Outcome, RulesEngine};
use crate::{Amounts, DayAmount, Dice, EventDetails, Refusal, Timestamp, WallClock};

/// Today's progress towards the track's goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct GoalProgress {
    /// The sum of today's activities. It may exceed the goal.
    pub amount: u32,
    /// The amount that checks the day.
    pub goal: u32,
}

impl RulesEngine<'_> {
    /// Adds to the day's progress. The outcome is `new` only if this checks the day. With `at`, the
    /// same months must be open as for [`RulesEngine::check_in_at`].
    pub fn add_activity(
        &mut self,
        amount: u32,
        at: Option<Timestamp>,
        clock: &dyn WallClock,
        dice: &dyn Dice,
    ) -> Result<Outcome, Refusal> {
        let goal = self.rules.goal.ok_or(Refusal::NoGoal)?.get();
        let day = at.map_or(Ok(self.today), |at| self.day_of(at, clock))?;
        let is_checked = self.user.history.is_checked(day);
        let in_time = at.map_or(Ok(()), |at| self.require_in_time(day, at, clock));
        match in_time.and_then(|()| self.require_running_on(day)) {
            Err(_) if is_checked => return Ok(Outcome::repeat(day)),
            allowed => allowed?,
        }

        self.user.account.activity.add(DayAmount { day, amount });
        self.record(
            EventDetails::ActivityAdded { day, amount },
            Amounts::default(),
        );
        self.finish_action();
        if is_checked || self.user.account.activity.on(day) < goal {
            return Ok(Outcome::repeat(day));
        }
        Ok(self.check_late(day, dice))
    }

    /// `None` on a track with no goal.
    pub fn goal_progress(&self) -> Option<GoalProgress> {
        Some(GoalProgress {
            goal: self.rules.goal?.get(),
            amount: self.user.account.activity.on(self.today),
        })
    }
}
