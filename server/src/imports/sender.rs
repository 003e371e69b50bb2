//! Makes each user's rows into days, sends them in batches, and adds up the answers.

use std::collections::HashMap;
use std::mem;

use daybit_import::{Amount, When};
use daybit_shared::wire::{Import, ImportId, ImportReport, ImportUser, Rejected, UserId};

use super::day_resolver::{DayResolver, UserSettings};
use super::spool::{Spool, UserRows};
use super::user_marks::{Outcome, UserMarks};

/// How many rejected days are named. More would bury the totals.
pub(super) const MOST_REJECTED_KEPT: usize = 20;
const MOST_EXAMPLES: usize = 3;

/// The server that takes the days.
pub(crate) trait Destination: Sync {
    /// It leaves out a user whose data is damaged, since the import will reject their days.
    fn settings(
        &self,
        users: &[UserId],
    ) -> impl Future<Output = anyhow::Result<Vec<UserSettings>>> + Send;

    fn import(&self, import: &Import) -> impl Future<Output = anyhow::Result<ImportReport>> + Send;
}

pub(crate) struct Sender<'a, D> {
    pub(crate) destination: &'a D,
    pub(crate) resolver: DayResolver<'a>,
    pub(crate) id: ImportId,
    pub(crate) is_dry_run: bool,
    /// The sum of amounts that checks a day.
    pub(crate) at_least: Amount,
}

#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) added: u64,
    /// It includes the rows that repeat a day of the source.
    pub(crate) existing: u64,
    pub(crate) rejected: u64,
    pub(crate) first_rejected: Vec<Rejected>,
    /// The days whose amounts did not reach `at_least`.
    pub(crate) fell_short: u64,
    pub(crate) users_without_zone: u64,
    /// The first few users, as they were sent.
    pub(crate) examples: Vec<ImportUser>,
}

impl<D: Destination> Sender<'_, D> {
    /// `on_progress` is told how many more of the spool's days have been sent.
    pub(crate) async fn send(
        &self,
        spool: Spool,
        on_progress: impl Fn(u64),
    ) -> anyhow::Result<Totals> {
        let mut totals = Totals::default();
        let mut batches = spool.into_batches();
        let mut users = Vec::new();
        while let Some(batch) = batches.recv().await {
            let batch = batch?;
            self.add_batch(&batch, &mut users).await?;
            // The next batch may have more of the last user's days.
            let unfinished = Vec::from_iter(users.pop());
            self.send_users(mem::replace(&mut users, unfinished), &mut totals)
                .await?;
            on_progress(batch.iter().map(|rows| rows.days.len() as u64).sum());
        }
        self.send_users(users, &mut totals).await?;
        Ok(totals)
    }

    async fn add_batch(
        &self,
        batch: &[UserRows],
        users: &mut Vec<UserMarks>,
    ) -> anyhow::Result<()> {
        let settings = self.settings_for(batch).await?;
        for UserRows { user, days } in batch {
            let unfinished = users.pop_if(|last| last.user == *user);
            let mut marks = unfinished.unwrap_or_else(|| UserMarks::new(user.clone()));
            marks.zone = marks
                .zone
                .or_else(|| days.iter().find_map(|day| day.zone.clone()));
            for source in days {
                let zone = source.zone.as_ref().or(marks.zone.as_ref());
                let day =
                    self.resolver
                        .day_of(source.when, zone.map(String::as_str), settings.get(user));
                marks.add(day, source.mark);
            }
            users.push(marks);
        }
        Ok(())
    }

    async fn send_users(&self, all: Vec<UserMarks>, totals: &mut Totals) -> anyhow::Result<()> {
        let mut users = Vec::with_capacity(all.len());
        for marks in all {
            let Outcome {
                mut import,
                repeats,
                fell_short,
            } = marks.finish(self.at_least);
            totals.existing += repeats;
            totals.fell_short += fell_short;
            import.zone = import
                .zone
                .or_else(|| self.resolver.fallback_zone.map(String::from));
            if import.days.len() + import.frozen.len() + import.excused.len() > 0 {
                users.push(import);
            }
        }
        let mut import = Import {
            users,
            track: Some(self.resolver.rules.track.to_string()),
            id: Some(self.id.clone()),
            dry_run: Some(self.is_dry_run),
        };
        totals.add(self.destination.import(&import).await?);
        import.users.truncate(MOST_EXAMPLES - totals.examples.len());
        totals.examples.append(&mut import.users);
        Ok(())
    }

    /// Only users with times need their settings, since a plain date is the same day for everyone.
    async fn settings_for(
        &self,
        batch: &[UserRows],
    ) -> anyhow::Result<HashMap<UserId, UserSettings>> {
        let mut users = Vec::new();
        for UserRows { user, days } in batch {
            if days.iter().any(|day| !matches!(day.when, When::Day(_))) {
                users.push(user.clone());
            }
        }
        let found = self.destination.settings(&users).await?.into_iter();
        Ok(found
            .map(|settings| (settings.user.clone(), settings))
            .collect())
    }
}

impl Totals {
    fn add(&mut self, report: ImportReport) {
        self.added += report.added;
        self.existing += report.existing;
        self.users_without_zone += report.users_without_zone;
        self.rejected += report.rejected.len() as u64;
        self.first_rejected.extend(report.rejected);
        self.first_rejected.truncate(MOST_REJECTED_KEPT);
    }
}
