//! Gathers days by user, sends them in batches, and adds up the answers.

use std::{collections::HashMap, mem};

use anyhow::ensure;
use daybit_import::{DaySink, SourceDay, When};
use daybit_shared::wire::{Import, ImportReport, ImportUser, Rejected, UserId};
use daybit_shared::{Status, TrackId};

use super::day_resolver::{DayResolver, UserSettings};
use super::{MOST_SHOWN, mode::Mode, sent_days::SentDays};
use crate::{cli::client::Client, zones::Zones};

/// Half of what the route takes, since escaping can double an id.
const BATCH_BYTES: usize = 3 << 20;
const BYTES_PER_DAY: usize = 13;
const BYTES_PER_USER: usize = 100;

pub(super) struct Sender<'c> {
    client: &'c Client,
    resolver: DayResolver,
    track: Option<TrackId>,
    mode: Mode,
    batch: Batch,
    sent_days: SentDays,
    totals: Totals,
}

impl<'c> Sender<'c> {
    pub(super) async fn new(
        client: &'c Client,
        fallback_zone: Option<&'static str>,
        track: Option<TrackId>,
        mode: Mode,
    ) -> anyhow::Result<Self> {
        let resolver = DayResolver {
            rules: client.get("rules").await?,
            zones: Zones::load(None)?,
            fallback_zone,
        };
        Ok(Self {
            client,
            resolver,
            track,
            mode,
            batch: Batch::default(),
            sent_days: SentDays::default(),
            totals: Totals::default(),
        })
    }

    /// Sends what is left, and prints the totals.
    pub(super) async fn finish(mut self) -> anyhow::Result<()> {
        self.send().await?;
        let Totals {
            added,
            existing,
            rejected,
            users_without_zone,
        } = self.totals;
        let remark = self.mode.remark();
        println!("added {added}, existing {existing}, rejected {rejected}{remark}");
        if users_without_zone > 0 {
            let default_zone = &self.resolver.rules.zone;
            eprintln!(
                "warning: users without a zone: up to {users_without_zone}. \
                 Their days end by {default_zone} until they get one; pass --zone to set it"
            );
        }
        ensure!(rejected == 0, "some days were rejected");
        Ok(())
    }

    async fn send(&mut self) -> anyhow::Result<()> {
        let batch = mem::take(&mut self.batch);
        let settings_by_user = UserSettings::fetch(self.client, &batch.users_with_times()).await?;
        let mut users = Vec::new();
        for (user, days) in batch.days {
            let settings = settings_by_user.get(&user);
            let mut of_user = self.as_days(user, &days, settings);
            if self.mode.is_dry_run() {
                self.totals.existing += self.sent_days.drop_repeats(&mut of_user);
            }
            users.push(of_user);
        }
        let import = Import {
            users,
            track: self.track.map(|track| track.to_string()),
            id: None,
            dry_run: Some(self.mode.is_dry_run()),
        };
        let report = self.client.post("import", &import).await?;
        self.totals.add(report);
        Ok(())
    }

    fn as_days(
        &self,
        user: UserId,
        days: &[SourceDay],
        settings: Option<&UserSettings>,
    ) -> ImportUser {
        let first_zone = days.iter().find_map(|day| day.zone);
        let mut import = ImportUser {
            user,
            zone: first_zone.or(self.resolver.fallback_zone).map(String::from),
            days: Vec::with_capacity(days.len()),
            frozen: Vec::new(),
            excused: Vec::new(),
        };
        for day in days {
            let list = match day.status {
                Status::Frozen => &mut import.frozen,
                Status::Excused => &mut import.excused,
                _ => &mut import.days,
            };
            list.push(
                self.resolver
                    .day_of(day.when, day.zone.or(first_zone), settings),
            );
        }
        import
    }
}

impl DaySink for Sender<'_> {
    async fn add(&mut self, user: &UserId, day: SourceDay) -> anyhow::Result<()> {
        self.batch.add(user, day);
        if self.batch.bytes >= BATCH_BYTES {
            self.send().await?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Batch {
    days: HashMap<UserId, Vec<SourceDay>>,
    /// Roughly how long the request will be.
    bytes: usize,
}

impl Batch {
    fn add(&mut self, user: &UserId, day: SourceDay) {
        if let Some(days) = self.days.get_mut(user) {
            days.push(day);
        } else {
            self.days.insert(user.clone(), vec![day]);
            self.bytes += BYTES_PER_USER + user.len();
        }
        self.bytes += BYTES_PER_DAY;
    }

    /// Only these users' settings are needed, since a plain date is the same day for everyone.
    fn users_with_times(&self) -> Vec<UserId> {
        let has_time = |day: &SourceDay| !matches!(day.when, When::Day(_));
        let mut users = Vec::new();
        for (user, days) in &self.days {
            if days.iter().any(has_time) {
                users.push(user.clone());
            }
        }
        users
    }
}

#[derive(Default)]
struct Totals {
    added: u64,
    existing: u64,
    rejected: u64,
    /// A user counts once for each batch that they are in.
    users_without_zone: u64,
}

impl Totals {
    fn add(&mut self, report: ImportReport) {
        self.added += report.added;
        self.existing += report.existing;
        self.users_without_zone += report.users_without_zone;
        for Rejected { user, day, code } in report.rejected {
            self.rejected += 1;
            if self.rejected <= MOST_SHOWN {
                eprintln!("rejected {day} of {user}: {code}");
            }
        }
    }
}
