//! An entry that forks from its user's row: Redis took it after losing writes that SQL has. The
//! entry's events are merged into the row, and the recovery then gives Redis the result.

use std::slice;

use daybit_shared::{TrackId, wire::Event};

use super::merge::merge;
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

    let keyed = users.recent_keyed_events(&row.user).await?;

    let mut record = ours;
    let mut events = Vec::new();
    let track_of = |event: &Event| event.track.unwrap_or_default();
    let mut by_track: Vec<&[Event]> = entry
        .events()
        .chunk_by(|one, next| track_of(one) == track_of(next))
        .collect();
    if by_track.is_empty() {
        by_track.push(&[]);
    }
    for of_track in by_track {
        let track = of_track.first().map(track_of).unwrap_or_default();
        let rules = users.book().rules_or_defaults(track);
        users.focus(&mut record, &rules).await?;
        let their_track = theirs.only(track);
        // Their prizes were worked out with those days off, so ours has to have them too.
        if their_track.user.account.days_off_seen > record.user.account.days_off_seen {
            let update = users.caught_up(&row.user, &record, &rules).await?;
            let revision = record.revision;
            record = Record {
                revision,
                ..update.record
            };
            events.extend(update.events.into_iter().map(|event| Event {
                id: EventId::new(revision.max(theirs.revision)).to_string(),
                ..event
            }));
        }
        let mut history = if reaches_archive(&record, of_track) {
            users.reopen(&record, &record.user.history).await?
        } else {
            record.user.history.clone()
        };
        history.count_by(rules.week_rule());
        let merged = merge(
            &record,
            history,
            &their_track,
            of_track,
            &keyed,
            rules.rewards.daily_by,
        );
        record = merged.record;
        record.focus(TrackId::DEFAULT);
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

fn reaches_archive(record: &Record, events: &[Event]) -> bool {
    let mut days = events
        .iter()
        .flat_map(|event| event.day.iter().chain(&event.days));
    days.any(|day| !record.user.history.is_open(day.month()))
}
