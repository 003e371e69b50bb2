//! Which day a time belongs to. That depends on the user's zone and day start.

use daybit_import::When;
use daybit_shared::wire::UserId;
use daybit_shared::{Day, DayStart, Rules, Timestamp, UtcOffset};
use serde::Deserialize;

use crate::users::UserView;
use crate::zones::Zones;

/// The part of a user's state that turns a time into a day.
#[derive(Deserialize)]
pub(crate) struct UserSettings {
    pub(super) user: UserId,
    zone: String,
    zone_set: bool,
    day_start: DayStart,
}

impl UserSettings {
    pub(super) fn of(view: &UserView) -> Self {
        let clock = view.clock();
        Self {
            user: view.id().clone(),
            zone: clock.zone.into(),
            zone_set: view.has_stored_zone(),
            day_start: clock.day_start,
        }
    }

    fn own_zone(&self) -> Option<&str> {
        self.zone_set.then_some(&self.zone)
    }
}

/// Turns what a source says into a day, by the user's settings or else by the server's rules.
pub(crate) struct DayResolver<'a> {
    /// Those of the track that the days are for.
    pub(crate) rules: &'a Rules,
    pub(crate) zones: &'a Zones,
    /// From `--zone`, for users who have none.
    pub(crate) fallback_zone: Option<&'static str>,
}

impl DayResolver<'_> {
    pub(super) fn day_of(
        &self,
        when: When,
        source_zone: Option<&str>,
        settings: Option<&UserSettings>,
    ) -> Day {
        let day_start = settings.map_or(self.rules.day_start, |settings| settings.day_start);
        match when {
            When::Day(day) => day,
            When::LocalTime(time) => day_start.day_at(time, UtcOffset::UTC),
            When::Instant { at, written_offset } => {
                let stored_zone = settings.and_then(UserSettings::own_zone);
                let user_zone = source_zone.or(stored_zone).or(self.fallback_zone);
                day_start.day_at(at, self.offset(at, user_zone, written_offset))
            }
        }
    }

    fn offset(
        &self,
        at: Timestamp,
        user_zone: Option<&str>,
        written_offset: UtcOffset,
    ) -> UtcOffset {
        if self.rules.user_zones {
            if let Some(zone) = user_zone {
                return self.zones.offset(zone, at);
            }
            // With no zone to go by, an offset other than UTC's is most likely the user's own.
            if written_offset != UtcOffset::UTC {
                return written_offset;
            }
        }
        self.zones.offset(&self.rules.zone, at)
    }
}
