//! How an outbox entry stands to its user's row.

use daybit_shared::Revision;

use super::{statement::Db, user_rows::UserNumber};
use crate::store::format::v2::PackedEvent;
use crate::store::{Cause, Effect, Incarnation, OutboxEntry, StoreResult, Version};

/// The commit that a row was last written from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tip {
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
    /// `None` if that commit was of format 1. After a merge it is one that no record has.
    pub(crate) version: Option<Version>,
}

pub(super) enum Succession {
    /// It has been applied already.
    Repeat,
    /// It holds all that the row does, and more.
    Next,
    /// It was made on a record that lacks some of the row's writes.
    Fork,
    /// It is older than the row, and format 1 leaves no way to merge it. Only its events count.
    Late,
}

pub(super) async fn succession(
    db: &mut Db<'_>,
    entry: &OutboxEntry,
    tip: Option<Tip>,
    number: UserNumber,
) -> StoreResult<Succession> {
    let Some(tip) = tip else {
        return Ok(Succession::Next);
    };
    let is_newer = entry.revision > tip.revision;
    let (Some(lineage), Some(tip_version)) = (entry.lineage, tip.version) else {
        return Ok(if is_newer {
            Succession::Next
        } else if entry.revision == tip.revision || is_stored(db, entry, tip, number).await? {
            Succession::Repeat
        } else {
            Succession::Late
        });
    };
    if let Some(parent) = lineage.parent {
        // Or SQL has missed the parent, as after its own failover. Redis then knows better.
        let has_gap = entry.incarnation == tip.incarnation && parent.revision > tip.revision;
        if parent.version == tip_version || has_gap {
            return Ok(Succession::Next);
        }
    }
    // The version nearly always tells, so event ids need no index.
    if lineage.version == tip_version || (!is_newer && is_stored(db, entry, tip, number).await?) {
        return Ok(Succession::Repeat);
    }
    Ok(Succession::Fork)
}

/// For an entry that is no newer than the row: another server may have drained further.
async fn is_stored(
    db: &mut Db<'_>,
    entry: &OutboxEntry,
    tip: Tip,
    number: UserNumber,
) -> StoreResult<bool> {
    const FIND: &str = "SELECT position FROM events WHERE user_number = $1 AND id_random = $2 \
                        ORDER BY position DESC LIMIT 1";
    const FIND_OLD: &str = "SELECT position FROM events_1 WHERE id = $1";
    match entry.effect {
        // A restore is the first commit of its incarnation.
        Effect::Updated {
            cause: Cause::Restore { .. },
            ..
        } => return Ok(entry.incarnation == tip.incarnation),
        Effect::Updated {
            cause: Cause::PastRestored { .. },
            ..
        } => return Ok(true),
        _ => {}
    }
    // A merge may have kept only some of them.
    for event in entry.events() {
        let find = db
            .statement(FIND)
            .bind(number)
            .bind(PackedEvent::of(event).id_random);
        if find.optional_row().await?.is_some() {
            return Ok(true);
        }
        let find_old = db.statement(FIND_OLD).bind(event.id.as_str());
        if find_old.optional_row().await?.is_some() {
            return Ok(true);
        }
    }
    Ok(entry.events().is_empty())
}
