//! Carries out the plans of all of one user's tracks, in one commit.

use std::sync::Arc;

use daybit_shared::{Day, Month, Table, TrackId, wire::UserId};

use super::plan::{MonthCounts, Plan};
use super::{Archiver, Pace};
use crate::error::{Error, Result};
use crate::store::{Cause, Record, Shelf, Snapshot, Store, next_revision, sql::ArchiveCopy};
use crate::users::{Decision, Update};

pub(super) struct Archiving<'a> {
    pub(super) archiver: &'a Archiver,
    pub(super) user: &'a UserId,
    pub(super) pace: Pace,
    /// What SQL has confirmed already. It is of no use if the user has written since.
    pub(super) copied: &'a [ArchiveCopy],
}

/// A track that can leave Redis.
struct Ended {
    track: TrackId,
    last_day: Day,
}

impl Archiving<'_> {
    pub(super) async fn run(&self) -> Result<MonthCounts> {
        let users = &self.archiver.users;
        let decide = |snapshot| self.decide(snapshot);
        let transacted = users.transact_today(self.user, users.default_rules(), decide);
        Ok(transacted.await?.answer)
    }

    async fn decide(&self, snapshot: Arc<Snapshot>) -> Result<(Decision, MonthCounts)> {
        let users = &self.archiver.users;
        let mut counts = MonthCounts::default();
        let Some(moment) = self
            .archiver
            .moment(self.pace)
            .filter(|_| snapshot.is_stored())
        else {
            return Ok((Decision::Leave, counts));
        };
        let horizons = users.horizons();
        let old = self
            .with_shelf_if_due(
                &snapshot.record,
                horizons.first_kept_month(moment.utc_day()),
            )
            .await?;
        let mut update = Update {
            record: old.clone(),
            events: Vec::new(),
            cause: Cause::Ordinary,
            reopened: None,
            extra_steps: Vec::new(),
        };
        let mut ended = Vec::new();
        // One that a wrong clock left in the future waits until it has been taken back.
        for track in old
            .each_track()
            .filter(|track| !users.is_ahead_of_clock(track))
        {
            let rules = users.book().rules_or_defaults(track.track);
            let opening = users.opening(self.user, track.user.clone(), moment);
            let plan = Plan::new(&track, &rules, horizons, opening);
            if !plan.is_empty() {
                let (of_track, months) = self.carry_out(&track, &plan).await?;
                update.take_settled(of_track.record, of_track.events);
                update.extra_steps.extend(of_track.extra_steps);
                counts.archived += months.archived;
                counts.forgotten += months.forgotten;
            }
            let track = track.track;
            ended.extend(
                plan.end_if_all_archived()
                    .map(|last_day| Ended { track, last_day }),
            );
        }

        let before = forgotten_since(&snapshot.record, &update.record);
        if !before.is_empty() {
            update.cause = Cause::Forgetting { before };
        }
        self.shelve(&mut update.record, &ended).await?;
        if update.record == snapshot.record {
            return Ok((Decision::Leave, counts));
        }
        update.record.revision = next_revision(old.revision);
        Ok((update.into(), counts))
    }

    /// Shelved tracks come back for as long as it takes to forget their old months.
    async fn with_shelf_if_due(&self, record: &Record, first_kept: Month) -> Result<Record> {
        let is_due = |shelf: &Shelf| shelf.first_kept.is_some_and(|month| month < first_kept);
        let Some(shelf) = record.shelf.filter(is_due) else {
            return Ok(record.clone());
        };
        let mut whole = self.archiver.users.with_shelved(record).await?;
        whole.shelf = Some(Shelf {
            first_kept: None,
            ..shelf
        });
        Ok(whole)
    }

    async fn carry_out(&self, track: &Record, plan: &Plan<'_>) -> Result<(Update, MonthCounts)> {
        let Archiver { sql, users, .. } = self.archiver;
        let copy = plan.copy(self.user);
        if !self.copied.contains(&copy) && sql.store_archive(vec![copy]).await?.is_empty() {
            return Err(refused_by_sql());
        }
        if !plan.forgets() {
            return Ok(plan.fold(self.user));
        }
        let whole = users.reopen(track, plan.settled_history()).await?;
        Ok(plan.fold_and_forget(self.user, whole))
    }

    /// Takes the tracks out of the record, once SQL has confirmed them.
    async fn shelve(&self, record: &mut Record, ended: &[Ended]) -> Result<()> {
        let mut shelved = Vec::new();
        for Ended { track, last_day } in ended {
            let Some(progress) = record.others.remove(track) else {
                continue;
            };
            let shelf = record.shelf.get_or_insert(Shelf {
                ended_by: *last_day,
                first_kept: None,
            });
            shelf.ended_by = shelf.ended_by.max(*last_day);
            shelf.first_kept = shelf
                .first_kept
                .into_iter()
                .chain(progress.first_archived_month())
                .min();
            shelved.push((*track, progress));
        }
        if shelved.is_empty()
            || self
                .archiver
                .sql
                .shelve(self.user, record, &shelved)
                .await?
        {
            return Ok(());
        }
        Err(refused_by_sql())
    }
}

/// The first month that is kept of each track in which Redis has yet to learn of that.
fn forgotten_since(old: &Record, new: &Record) -> Table<TrackId, Month> {
    let has_forgotten =
        |track: &Record| track.forgotten.until > old.only(track.track).forgotten.until;
    let tracks = new.each_track().filter(has_forgotten);
    tracks
        .map(|track| (track.track, track.forgotten.until))
        .collect()
}

fn refused_by_sql() -> Error {
    Store::Redis
        .damaged("the ledger has writes that Redis has lost")
        .into()
}
