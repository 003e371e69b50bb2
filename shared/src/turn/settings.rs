//! Names, zones and day starts.

use super::{Change, Turn};
use crate::{DayStart, Refusal, Rules, User, WallClock};

/// `None` leaves a setting as it is.
#[derive(Clone, Debug, Default)]
pub struct SettingsChange {
    pub name: Option<Option<String>>,
    pub zone: Option<String>,
    pub day_start: Option<DayStart>,
}

impl<'r> Turn<'r> {
    /// Begins a turn by changing settings. It is no later step, because the zone decides which days have ended.
    pub fn change_settings(
        user: User,
        rules: &'r Rules,
        clock: &dyn WallClock,
        change: &SettingsChange,
    ) -> Result<Self, Refusal> {
        let mut turn = Self::unsettled(user, rules, clock);
        let (old_today, old) = (turn.today, turn.user.account.settings.clone());
        let old_clock = old.clock(rules);
        let is_first_zone = change.zone.is_some() && turn.takes_first_zone();
        let new_zone = change
            .zone
            .clone()
            .filter(|zone| is_first_zone || zone != old_clock.zone);
        let new_start = change
            .day_start
            .filter(|start| *start != old_clock.day_start);
        let is_counted = !is_first_zone && (new_zone.is_some() || new_start.is_some());
        if is_counted {
            turn.count_zone_change()?;
        }

        let settings = &mut turn.user.account.settings;
        settings.name = change.name.clone().unwrap_or_else(|| old.name.clone());
        settings.zone = new_zone.or_else(|| old.zone.clone());
        settings.day_start = new_start.or(old.day_start);
        let wall_today = clock.day_in(settings.clock(rules));
        turn.today = if is_first_zone {
            turn.first_zone_today(clock)
        } else {
            wall_today.max(old_today)
        };
        turn.settle(old_today);

        if turn.user.account.settings != old {
            turn.note_settings();
        }
        Ok(turn)
    }

    /// Makes a zone hint worth storing by itself. An import that only brings a zone needs this.
    pub fn note_settings(&mut self) {
        self.record(Change::SettingsChanged);
        self.finish_action();
    }

    fn count_zone_change(&mut self) -> Result<(), Refusal> {
        let (changes, limit) = (
            &mut self.user.account.zone_changes,
            self.rules.zone_changes_per_month,
        );
        if !self.rules.user_zones {
            return Err(Refusal::ZoneLocked);
        }
        if changes.used_in(self.today.month()) >= limit {
            return Err(Refusal::TooManyChanges { limit });
        }
        changes.use_one(self.today.month());
        Ok(())
    }
}
