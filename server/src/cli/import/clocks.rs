//! Which day a time belongs to. That depends on the user's zone and day start.

use std::collections::HashMap;

use daybit_import::When;
use daybit_shared::wire::{StatesRequest, UserId};
use daybit_shared::{Day, DayStart, Rules, Timestamp, UtcOffset};
use serde::{Deserialize, de::IgnoredAny};

use crate::{cli::client::Client, zones::Zones};

/// The most that the route takes.
const USERS_PER_REQUEST: usize = 1000;

/// The part of a user's state that turns a time into a day.
#[derive(Deserialize)]
pub(super) struct UserClock {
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
    Clock(UserClock),
    /// The user's data is damaged, so the import will reject their days.
    Problem(IgnoredAny),
}

impl UserClock {
    pub(super) async fn fetch(
        client: &Client,
        users: &[UserId],
    ) -> anyhow::Result<HashMap<UserId, Self>> {
        let mut clocks = HashMap::new();
        for users in users.chunks(USERS_PER_REQUEST) {
            let request = StatesRequest {
                users: users.to_vec(),
                month: None,
                track: None,
            };
            let found: States = client.post("states", &request).await?;
            for answer in found.states {
                if let Answer::Clock(clock) = answer {
                    clocks.insert(clock.user.clone(), clock);
                }
            }
        }
        Ok(clocks)
    }

    fn own_zone(&self) -> Option<&str> {
        self.zone_set.then_some(&self.zone)
    }
}

/// What holds for every user of one import.
pub(super) struct Calendar {
    pub(super) rules: Rules,
    pub(super) zones: Zones,
    /// From `--zone`, for users who have none.
    pub(super) fallback_zone: Option<&'static str>,
}

impl Calendar {
    pub(super) fn day_of(
        &self,
        when: When,
        source_zone: Option<&str>,
        clock: Option<&UserClock>,
    ) -> Day {
        let day_start = clock.map_or(self.rules.day_start, |clock| clock.day_start);
        match when {
            When::Day(day) => day,
            When::Wall(wall) => day_start.day_at(wall, UtcOffset::UTC),
            When::Instant { at, written_with } => {
                let stored_zone = clock.and_then(UserClock::own_zone);
                let user_zone = source_zone.or(stored_zone).or(self.fallback_zone);
                day_start.day_at(at, self.offset(at, user_zone, written_with))
            }
        }
    }

    fn offset(&self, at: Timestamp, user_zone: Option<&str>, written_with: UtcOffset) -> UtcOffset {
        if self.rules.user_zones {
            if let Some(zone) = user_zone {
                return self.zones.offset(zone, at);
            }
            // With no zone to go by, an offset other than UTC's is most likely the user's own.
            if written_with != UtcOffset::UTC {
                return written_with;
            }
        }
        self.zones.offset(&self.rules.zone, at)
    }
}
