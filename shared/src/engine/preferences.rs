//! A user's own goal and reminder time in one track.

use super::RulesEngine;
use crate::{
    Amounts, DayAmount, Dispenser, EventDetails, Goal, Refusal, RemindAt, TrackPreferences,
    WallClock,
};

const MINUTES_PER_DAY: u32 = 24 * 60;

/// `None` leaves a preference as it is, and `Some(None)` removes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PreferencesChange {
    pub goal: Option<Option<Goal>>,
    pub remind_at: Option<Option<RemindAt>>,
}

impl RulesEngine<'_> {
    /// A user may choose from `goals`, and may keep a goal that the API key gave them.
    pub fn require_goal_on_offer(&self, goal: Goal) -> Result<(), Refusal> {
        let is_offered = self.rules.goals.contains(&goal) || self.rules.goal == Some(goal);
        let goal = goal.get();
        if !is_offered && self.user.account.preferences.goal != Some(goal) {
            return Err(Refusal::GoalNotOffered { goal });
        }
        Ok(())
    }

    /// A new goal applies to today at once, and checks it if the sum is enough.
    pub fn set_preferences(
        &mut self,
        change: PreferencesChange,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
    ) -> Result<(), Refusal> {
        if change.goal.flatten().is_some() && self.rules.goal.is_none() {
            return Err(Refusal::NoGoal);
        }
        let old = self.user.account.preferences;
        let preferences = TrackPreferences {
            goal: change.goal.map_or(old.goal, |goal| goal.map(Goal::get)),
            remind_at: change.remind_at.unwrap_or(old.remind_at),
        };
        if preferences == old {
            return Ok(());
        }
        let tracks_goal = self.rules.goal.filter(|_| preferences.goal != old.goal);
        if let Some(tracks_goal) = tracks_goal {
            self.keep_goals_of_late_days(tracks_goal.get(), clock);
        }
        self.user.account.preferences = preferences;
        self.record(
            EventDetails::PreferencesSet { preferences },
            Amounts::default(),
        );
        self.finish_action();
        if let Some(tracks_goal) = tracks_goal {
            self.set_todays_goal(preferences.goal.unwrap_or(tracks_goal.get()), dispenser);
        }
        Ok(())
    }

    /// A late activity goes by the goal that held when its day ended, so those days keep theirs.
    fn keep_goals_of_late_days(&mut self, tracks_goal: u32, clock: &dyn WallClock) {
        let minutes = self.rules.late_minutes.get();
        if minutes == 0 {
            return;
        }
        // One more, since a change of the clocks can make a day shorter.
        let days = minutes.div_ceil(MINUTES_PER_DAY) + 1;
        for day in self.today.plus(-i64::from(days)).until(self.today) {
            let goal = self.goal_on(day, clock).unwrap_or(tracks_goal);
            self.user.account.activity.add(DayAmount {
                day,
                amount: 0,
                goal: Some(goal),
            });
        }
    }

    fn set_todays_goal(&mut self, goal: u32, dispenser: &dyn Dispenser) {
        let today = self.today;
        let Some(progress) = self.user.account.activity.get(today) else {
            return;
        };
        self.user.account.activity.set(DayAmount {
            goal: Some(goal),
            ..progress
        });
        let is_open = self.rules.runs_on(today) && !self.user.history.is_checked(today);
        if is_open && progress.amount >= goal {
            self.check_late(today, dispenser);
        }
    }
}
