//! Stores a user whose two histories have been merged.

use std::collections::BTreeSet;

use daybit_shared::wire::Event;

use super::event_rows::append_events;
use super::known_users::known_users;
use super::user_rows::{UserUpdate, number_users, store_users};
use super::{Sql, Tip, ingest::new_events, to_mend::note_users};
use crate::store::{Committed, Record, Standing, StoreResult, Version};

pub(crate) struct Merge<'a> {
    /// The entry that forked.
    pub(crate) committed: &'a Committed,
    /// The row that it was merged with.
    pub(crate) onto: Tip,
    pub(crate) record: &'a Record,
    pub(crate) standing: Standing,
    /// Those that the ledger lacks.
    pub(crate) events: &'a [Event],
}

impl Sql {
    /// Notes the user, so that Redis gets the result. False if their row has changed meanwhile.
    pub(crate) async fn store_merge(&self, merge: Merge<'_>) -> StoreResult<bool> {
        let entry = &merge.committed.entry;
        let user = &entry.user;
        self.write(async |db| {
            let known = known_users(db, &[user]).await?;
            if known.get(user).map(|row| row.tip) != Some(merge.onto) {
                return Ok(false);
            }
            let number = number_users(db, &[user], &known).await?[user];
            let mut counter = self.counter();
            let events = new_events(db, entry, merge.events, number, &mut counter).await?;
            append_events(db, events).await?;
            counter.store(db).await?;
            let update = UserUpdate {
                user,
                number,
                tip: Tip {
                    incarnation: merge.record.incarnation,
                    revision: merge.record.revision,
                    version: Some(Version::random()),
                },
                bit: None,
                committed_at: merge.committed.id.written_at(),
                standing: &merge.standing,
                tracks: merge.standing.tracks.clone(),
                alarms: merge.standing.alarms.clone(),
            };
            store_users(db, &[update], &known).await?;
            note_users(db, BTreeSet::from([user])).await?;
            Ok(true)
        })
        .await
    }
}
