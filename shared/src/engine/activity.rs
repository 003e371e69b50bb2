//! Adding to a day's progress, until that reaches the goal.

use serde::Serialize;

use super::default_clock::today_at;
use super::{Outcome, RulesEngine};
use crate::{Amounts, Day, DayAmount, Dispenser, EventDetails, Refusal, Timestamp, WallClock};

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
        dispenser: &dyn Dispenser,
    ) -> Result<Outcome, Refusal> {
        let tracks_goal = self.rules.goal.ok_or(Refusal::NoGoal)?.get();
        let day = at.map_or(Ok(self.today), |at| self.day_of(at, clock))?;
        let is_checked = self.user.history.is_checked(day);
        let in_time = at.map_or(Ok(()), |at| self.require_in_time(day, at, clock));
        match in_time.and_then(|()| self.require_running_on(day)) {
            Err(_) if is_checked => return Ok(Outcome::repeat(day)),
            allowed => allowed?,
        }

        let goal = self.goal_on(day, clock).unwrap_or(tracks_goal);
        self.user.account.activity.add(DayAmount {
            day,
            amount,
            goal: Some(goal),
        });
        self.record(
            EventDetails::ActivityAdded { day, amount },
            Amounts::default(),
        );
        self.finish_action();
        if is_checked || self.user.account.activity.on(day) < goal {
            return Ok(Outcome::repeat(day));
        }
        Ok(self.check_late(day, dispenser))
    }

    /// The user's own goal, or else the track's. `None` if the track has no goal.
    pub fn current_goal(&self) -> Option<u32> {
        let tracks_goal = self.rules.goal?.get();
        Some(self.user.account.preferences.goal.unwrap_or(tracks_goal))
    }

    /// `None` if the track's current goal applies.
    pub(super) fn goal_on(&self, day: Day, clock: &dyn WallClock) -> Option<u32> {
        self.kept_goal(day)
            .or(self.user.account.preferences.goal)
            .or_else(|| self.goal_at_end_of(day, clock))
    }

    /// The goal that the day had at its first activity, unless the user chose another on that day.
    fn kept_goal(&self, day: Day) -> Option<u32> {
        self.user.account.activity.get(day)?.goal
    }

    /// `None` unless the goal has been changed since the day ended.
    fn goal_at_end_of(&self, day: Day, clock: &dyn WallClock) -> Option<u32> {
        let account = &self.user.account;
        let day_of = |instant| today_at(instant, account, self.rules, &self.clock_moves, clock);
        let mut changes = self.rules.past_goals.iter();
        changes.find(|past| day < day_of(past.changed_at))?.goal
    }

    /// `None` on a track with no goal.
    pub fn goal_progress(&self) -> Option<GoalProgress> {
        let current_goal = self.current_goal()?;
        Some(GoalProgress {
            goal: self.kept_goal(self.today).unwrap_or(current_goal),
            amount: self.user.account.activity.on(self.today),
        })
    }
}
