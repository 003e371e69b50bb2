//! Names, zones and day starts.

use super::RulesEngine;
use crate::{
    Amounts, DayStart, Dispenser, EventDetails, Refusal, RemindAt, Rules, User, WallClock,
};

/// `None` leaves a setting as it is.
#[derive(Clone, Debug, Default)]
pub struct SettingsChange {
    /// `Some(None)` removes the name.
    pub name: Option<Option<String>>,
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
    /// `Some(None)` goes back to each track's own time.
    pub remind_at: Option<Option<RemindAt>>,
    pub hidden_from_boards: Option<bool>,
    pub zone_limit: ZoneLimit,
}

/// Whether a change of zone or day start counts against the month's limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ZoneLimit {
    #[default]
    Applies,
    /// The change is allowed past the limit, and uses none of it up.
    Waived,
}

impl<'r> RulesEngine<'r> {
    /// Creates an engine and changes the settings in one step. The change has to come first,
    /// because the zone decides which days have ended.
    pub fn change_settings(
        user: User,
        rules: &'r Rules,
        clock: &dyn WallClock,
        dispenser: &dyn Dispenser,
        change: &SettingsChange,
    ) -> Result<Self, Refusal> {
        let mut engine = Self::up_to_days_off(user, rules, clock, dispenser);
        let old_today = engine.today;
        let old_settings = engine.user.account.settings.clone();
        let old_clock = old_settings.clock(rules);

        let is_first_zone = change.zone.is_some() && engine.takes_first_zone();
        let moves_zone = change
            .zone
            .as_ref()
            .is_some_and(|zone| zone != old_clock.zone);
        let moves_day_start = change
            .day_start
            .is_some_and(|start| start != old_clock.day_start);
        if !is_first_zone && (moves_zone || moves_day_start) {
            engine.count_zone_change(change.zone_limit)?;
        }

        let settings = &mut engine.user.account.settings;
        if let Some(name) = &change.name {
            settings.name = name.clone();
        }
        if let Some(remind_at) = change.remind_at {
            settings.remind_at = remind_at;
        }
        if let Some(is_hidden) = change.hidden_from_boards {
            settings.hidden_from_boards = is_hidden;
        }
        // A first zone becomes the user's own even if it is the default one.
        if is_first_zone || moves_zone {
            settings.zone = change.zone.clone();
        }
        if moves_day_start {
            settings.day_start = change.day_start;
        }

        engine.today = if is_first_zone {
            engine.first_zone_today(clock)
        } else {
            clock.day_in(settings.clock(rules)).max(old_today)
        };
        engine.settle(old_today);
        if moves_zone || moves_day_start {
            engine.pin_past_schedules(engine.user.wall_day(rules, clock));
        }

        if engine.user.account.settings != old_settings {
            engine.note_settings();
        }
        Ok(engine)
    }

    /// Records a change of settings, so that the user is stored. An import that brings only a zone
    /// needs this.
    pub fn note_settings(&mut self) {
        self.record(EventDetails::SettingsChanged, Amounts::default());
        self.finish_action();
    }

    fn count_zone_change(&mut self, zone_limit: ZoneLimit) -> Result<(), Refusal> {
        if !self.rules.user_zones {
            return Err(Refusal::ZoneLocked);
        }
        if zone_limit == ZoneLimit::Waived {
            return Ok(());
        }
        let month = self.today.month();
        let limit = self.rules.zone_changes_per_month;
        let changes = &mut self.user.account.zone_changes;
        if changes.used_in(month) >= limit {
            return Err(Refusal::TooManyChanges { limit });
        }
        changes.use_one(month);
        Ok(())
    }
}
