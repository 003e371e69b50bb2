//! An entry that forks from its user's row: Redis took it after losing writes that SQL has. The
//! entry's events are merged into the row, and the recovery then gives Redis the result.

use std::slice;

use daybit_shared::wire::Event;

use super::merge::{Merged, merge};
use crate::store::sql::{ListedUser, Merge, Sql};
use crate::store::{Committed, Effect, Record, Store, StoreResult};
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

    let history = if reaches_archive(&ours, entry.events()) {
        users.reopen(&ours, &ours.user.history).await?
    } else {
        ours.user.history.clone()
    };
    let keyed = users.recent_keyed_events(&row.user).await?;

    let Merged { record, events } = merge(&ours, history, &theirs, entry.events(), &keyed);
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
