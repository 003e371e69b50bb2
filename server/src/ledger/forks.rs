//! An entry that forks from its user's row: Redis took it after losing writes that SQL has. The
//! entry's events are merged into the row, and the recovery then gives Redis the result.

use std::slice;

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Rules, TrackId};

use super::merge::{Merged, merge};
use crate::store::sql::{ListedUser, Merge, Sql};
use crate::store::{Committed, Effect, EventId, Record, Store, StoreResult};
use crate::users::Users;

/// Applies the entry, by a merge unless it has stopped being a fork.
pub(super) async fn apply_fork(sql: &Sql, users: &Users, committed: &Committed) -> StoreResult<()> {
    loop {
        // The row is read first, so the merge is refused if it changes after the verdict.
        let row = sql.listed(&committed.entry.user).await?;
        if sql.ingest(slice::from_ref(committed)).await?.is_empty() {
            return Ok(());
        }
        if let Some(row) = row
            && merge_into(sql, users, &row, committed).await?
        {
            tracing::info!(user = %row.user, "merged two histories of a user");
            return Ok(());
        }
    }
}

/// False if the row has changed meanwhile.
async fn merge_into(
    sql: &Sql,
    users: &Users,
    row: &ListedUser,
    committed: &Committed,
) -> StoreResult<bool> {
    let entry = &committed.entry;
    let no_copy = || Store::Sql.damaged("a forked user has no copy of their record");
    let ours = row.record.as_ref().ok_or_else(no_copy)?.read()?;
    let theirs = match &entry.effect {
        Effect::Updated { standing, .. } => standing.profile.as_ref(),
        Effect::Erased { .. } => None,
    };
    let theirs = theirs.ok_or_else(no_copy)?.record.read()?;

    let fork = Fork {
        users,
        user: &row.user,
        theirs: &theirs,
        keyed: &users.recent_keyed_events(&row.user).await?,
    };

    let mut record = ours;
    let mut events = Vec::new();
    for of_track in by_track(entry.events()) {
        let merged = fork.merge_track(record, of_track).await?;
        record = merged.record;
        events.extend(merged.events);
    }
    let standing = users.standing(&record);
    sql.store_merge(Merge {
        committed,
        onto: row.tip,
        record: &record,
        standing,
        events: &events,
    })
    .await
}

/// The side that SQL does not have yet.
struct Fork<'a> {
    users: &'a Users,
    user: &'a UserId,
    theirs: &'a Record,
    /// Our events whose idempotency keys still count.
    keyed: &'a [Event],
}

impl Fork<'_> {
    /// Adds their events of one track. The result has the default track in focus.
    async fn merge_track(&self, mut ours: Record, events: &[Event]) -> StoreResult<Merged> {
        let users = self.users;
        let track = events.first().map(track_of).unwrap_or_default();
        let rules = users.book().rules_or_defaults(track);
        users.focus(&mut ours, &rules).await?;
        let theirs = self.theirs.only(track);
        let mut of_days_off = Vec::new();
        // Their prizes were worked out with those days off, so ours has to have them too.
        if theirs.user.account.days_off_seen > ours.user.account.days_off_seen {
            of_days_off = self.take_days_off(&mut ours, &rules).await?;
        }
        let mut history = if reaches_archive(&ours, events) {
            users.reopen(&ours, &ours.user.history).await?
        } else {
            ours.user.history.clone()
        };
        history.count_by(rules.week_rule());
        let daily_by = rules.rewards.daily_by;
        let mut merged = merge(&ours, history, &theirs, events, self.keyed, daily_by);
        merged.record.focus(TrackId::DEFAULT);
        merged.events.splice(0..0, of_days_off);
        Ok(merged)
    }

    /// The record keeps its revision. Returns the events of what the days off did.
    async fn take_days_off(&self, ours: &mut Record, rules: &Rules) -> StoreResult<Vec<Event>> {
        let update = self.users.caught_up(self.user, ours, rules).await?;
        let revision = ours.revision;
        *ours = Record {
            revision,
            ..update.record
        };
        let with_new_id = |event| Event {
            id: EventId::new(revision.max(self.theirs.revision)).to_string(),
            ..event
        };
        Ok(update.events.into_iter().map(with_new_id).collect())
    }
}

/// An entry with no events still has the default track's record to merge.
fn by_track(events: &[Event]) -> Vec<&[Event]> {
    if events.is_empty() {
        return vec![events];
    }
    let is_same_track = |one: &Event, next: &Event| track_of(one) == track_of(next);
    events.chunk_by(is_same_track).collect()
}

fn track_of(event: &Event) -> TrackId {
    event.track.unwrap_or_default()
}

fn reaches_archive(record: &Record, events: &[Event]) -> bool {
    let mut days = events
        .iter()
        .flat_map(|event| event.day.iter().chain(&event.days));
    days.any(|day| !record.user.history.is_open(day.month()))
}
