//! Adds the latest writes to the scores.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use daybit_shared::wire::Earned;
use daybit_shared::{Event, EventDetails};

use super::coverage::Coverage;
use super::edits::Edits;
use super::recount::{Recount, queue_recounts};
use super::rows::Blocks;
use crate::boards::standing::Visibility;
use crate::db::{Db, UserNumber};
use crate::records::{LogRange, Record};
use crate::rules::Rulebook;
use crate::support::store_error::StoreResult;

pub(in crate::boards) struct NewWrites<'a> {
    /// The users as they are now, which may be after later writes.
    pub(in crate::boards) records: HashMap<UserNumber, &'a Record>,
    pub(in crate::boards) log: &'a LogRange,
    pub(in crate::boards) events: Vec<(UserNumber, Event)>,
}

pub(in crate::boards) async fn score_new_writes(
    db: &mut Db<'_>,
    book: &Rulebook,
    coverage: &mut Coverage,
    writes: NewWrites<'_>,
) -> StoreResult<()> {
    for record in writes.records.values() {
        coverage.add_tracks_of(record, book);
    }
    let mut edits = BTreeMap::new();
    for (&user, record) in &writes.records {
        edits.insert(user, Edits::new(user, record, coverage));
    }
    let mut to_recount = Vec::new();
    for (_, change) in &writes.log.changes {
        to_recount.extend(change.erasure().map(|_| change.number));
        let Some(edits) = edits.get_mut(&change.number) else {
            continue;
        };
        for changed in &change.days {
            for (day, _) in changed.each_day() {
                edits.touch(changed.track, day);
            }
        }
    }
    for (user, event) in &writes.events {
        if matches!(event.details, EventDetails::Merged { .. }) || Earned::needs_past(event) {
            to_recount.push(*user);
        } else if let Some(edits) = edits.get_mut(user) {
            edits.add(event);
        }
    }

    let ids = BTreeSet::from_iter(edits.values().flat_map(Edits::ids));
    let mut blocks = Blocks::load(db, &ids).await?;
    for (&user, edits) in &edits {
        let visibility = Visibility::of(&writes.records[&user].settings);
        for id in edits.ids() {
            let new = edits.applied_to(blocks.get(id, user), id, visibility);
            blocks.set(id, user, new);
        }
    }
    blocks.store(db).await?;
    queue_recounts(db, to_recount, Recount::Everything).await
}
