//! Gathers days by user, sends them in batches, and adds up the answers.

use std::collections::HashMap;

use anyhow::ensure;
use daybit_shared::wire::{Import, ImportReport, ImportUser, Rejected, StatesRequest, UserId};
use daybit_shared::{Day, DayStart, Rules, UtcOffset};
use serde::Deserialize;

use super::{dates::When, faults::MOST_SHOWN};
use crate::{cli::client::Client, zones::Zones};

/// Half of what the route takes, since escaping can double an id.
const BATCH_BYTES: usize = 3 << 20;
const BYTES_PER_DAY: usize = 13;
const BYTES_PER_USER: usize = 100;

type Zone = Option<&'static str>;

pub(super) struct Sender<'c> {
    client: &'c Client,
    rules: Rules,
    zones: Zones,
    default_zone: Zone,
    dry_run: bool,
    batch: HashMap<UserId, Vec<(When, Zone)>>,
    bytes: usize,
    added: u64,
    existing: u64,
    rejected: u64,
    without_zone: u64,
}

/// The part of a user's state that turns a time into a day.
#[derive(Deserialize)]
struct UserClock {
    user: UserId,
    zone: String,
    zone_set: bool,
    day_start: DayStart,
}

#[derive(Deserialize)]
struct Clocks {
    states: Vec<UserClock>,
}

impl<'c> Sender<'c> {
    pub(super) async fn new(
        client: &'c Client,
        default_zone: Zone,
        dry_run: bool,
    ) -> anyhow::Result<Self> {
        let (rules, zones, batch) = (
            client.get("rules").await?,
            Zones::load(None)?,
            HashMap::new(),
        );
        Ok(Self {
            client,
            rules,
            zones,
            default_zone,
            dry_run,
            batch,
            bytes: 0,
            added: 0,
            existing: 0,
            rejected: 0,
            without_zone: 0,
        })
    }

    pub(super) async fn add(
        &mut self,
        user: &UserId,
        when: When,
        zone: Zone,
    ) -> anyhow::Result<()> {
        if let Some(days) = self.batch.get_mut(user) {
            days.push((when, zone));
        } else {
            self.batch.insert(user.clone(), vec![(when, zone)]);
            self.bytes += BYTES_PER_USER + user.len();
        }
        self.bytes += BYTES_PER_DAY;
        if self.bytes >= BATCH_BYTES {
            self.send().await
        } else {
            Ok(())
        }
    }

    async fn send(&mut self) -> anyhow::Result<()> {
        let clocks = self.clocks().await?;
        let users = std::mem::take(&mut self.batch)
            .into_iter()
            .map(|(user, entries)| {
                let zone = entries.iter().find_map(|(_, zone)| *zone);
                let days = entries
                    .iter()
                    .map(|(when, own)| self.day_of(*when, own.or(zone), clocks.get(&user)))
                    .collect();
                ImportUser {
                    user,
                    zone: zone.or(self.default_zone).map(Into::into),
                    days,
                }
            });
        let import = Import {
            users: users.collect(),
            dry_run: Some(self.dry_run),
        };
        let report: ImportReport = self.client.post("import", &import).await?;
        for Rejected { user, day, code } in report.rejected {
            self.rejected += 1;
            if self.rejected <= MOST_SHOWN {
                eprintln!("rejected {day} of {user}: {code}");
            }
        }
        self.added += report.added;
        self.existing += report.existing;
        self.without_zone += report.users_without_zone;
        self.bytes = 0;
        Ok(())
    }

    /// For the users who have times, and not just dates.
    async fn clocks(&self) -> anyhow::Result<HashMap<UserId, UserClock>> {
        let timed = self.batch.iter().filter(|(_, entries)| {
            entries
                .iter()
                .any(|(when, _)| !matches!(when, When::Day(_)))
        });
        let mut clocks = HashMap::new();
        for users in timed
            .map(|(user, _)| user.clone())
            .collect::<Vec<_>>()
            .chunks(1000)
        {
            let found: Clocks = self
                .client
                .post(
                    "states",
                    &StatesRequest {
                        users: users.into(),
                        month: None,
                    },
                )
                .await?;
            clocks.extend(
                found
                    .states
                    .into_iter()
                    .map(|clock| (clock.user.clone(), clock)),
            );
        }
        Ok(clocks)
    }

    fn day_of(&self, when: When, row_zone: Zone, clock: Option<&UserClock>) -> Day {
        let day_start = clock.map_or(self.rules.day_start, |clock| clock.day_start);
        match when {
            When::Day(day) => day,
            When::Wall(wall) => day_start.day_at(wall, UtcOffset::UTC),
            When::Instant {
                at: unix,
                written_with: offset,
            } => {
                let stored = clock
                    .filter(|clock| clock.zone_set)
                    .map(|clock| &*clock.zone);
                let own = row_zone
                    .or(stored)
                    .or(self.default_zone)
                    .filter(|_| self.rules.user_zones);
                // With no zone to go by, an offset other than UTC's is most likely the user's own.
                let is_local = own.is_none() && self.rules.user_zones && offset != UtcOffset::UTC;
                day_start.day_at(
                    unix,
                    if is_local {
                        offset
                    } else {
                        self.zones.offset(own.unwrap_or(&self.rules.zone), unix)
                    },
                )
            }
        }
    }

    pub(super) async fn finish(mut self) -> anyhow::Result<()> {
        self.send().await?;
        let Self {
            added,
            existing,
            rejected,
            without_zone,
            rules,
            ..
        } = &self;
        let note = if self.dry_run {
            " (dry run: nothing was stored)"
        } else {
            ""
        };
        println!("added {added}, existing {existing}, rejected {rejected}{note}");
        if *without_zone > 0 {
            eprintln!(
                "warning: users without a zone: up to {without_zone}. Their days end by {} until they get one; pass --zone to set it",
                rules.zone
            );
        }
        ensure!(*rejected == 0, "some days were rejected");
        Ok(())
    }
}
