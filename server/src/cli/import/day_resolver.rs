//! Which day a time belongs to. That depends on the user's zone and day start.

use std::collections::HashMap;

use daybit_import::When;
use daybit_shared::wire::{StatesRequest, UserId};
use daybit_shared::{Day, DayStart, Rules, Timestamp, UtcOffset};
use serde::{Deserialize, de::IgnoredAny};

use crate::{cli::client::Client, zones::Zones};

/// The most that `POST /v1/states` takes.
const USERS_PER_REQUEST: usize = 1000;

/// The part of a user's state that turns a time into a day.
#[derive(Deserialize)]
pub(super) struct UserSettings {
    user: UserId,
    zone: String,
    zone_set: bool,
    day_start: DayStart,
}

#[derive(Deserialize)]
struct States {
    states: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Settings(UserSettings),
    /// The user's data is damaged, so the import will reject their days.
    Problem(IgnoredAny),
}

impl UserSettings {
    pub(super) async fn fetch(
        client: &Client,
        users: &[UserId],
    ) -> anyhow::Result<HashMap<UserId, Self>> {
        let mut settings_by_user = HashMap::new();
        for users in users.chunks(USERS_PER_REQUEST) {
            let request = StatesRequest {
                users: users.to_vec(),
                month: None,
                track: None,
            };
            let found: States = client.post("states", &request).await?;
            for answer in found.states {
                if let Answer::Settings(settings) = answer {
                    settings_by_user.insert(settings.user.clone(), settings);
                }
            }
        }
        Ok(settings_by_user)
    }

    fn own_zone(&self) -> Option<&str> {
        self.zone_set.then_some(&self.zone)
    }
}

/// Turns what a source says into a day, by the user's settings or else by the server's rules.
pub(super) struct DayResolver {
    pub(super) rules: Rules,
    pub(super) zones: Zones,
    /// From `--zone`, for users who have none.
    pub(super) fallback_zone: Option<&'static str>,
}

impl DayResolver {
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
