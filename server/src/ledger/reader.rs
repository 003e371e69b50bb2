//! Reads one user's whole ledger in parts.

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Day, Revision, Timestamp};

use super::queries::events_as_of;
use super::{feed_hours, without_positions};
use crate::db::{Db, Position, Sql, UserNumber};
use crate::records::load_user;
use crate::support::store_error::{StoreError, StoreResult};

/// A part is small, because each export in progress holds one in memory.
const EVENTS_PER_PART: u32 = 500;

/// Reads the events that led to one revision of a user, oldest first. It holds no connection
/// between parts.
pub(crate) struct LedgerReader {
    user: UserNumber,
    revision: Revision,
    /// The position after which the next part starts, or `None` at the end.
    after: Option<Position>,
}

impl LedgerReader {
    pub(crate) fn new(user: UserNumber, revision: Revision) -> Self {
        Self {
            user,
            revision,
            after: Some(Position::START),
        }
    }

    /// Passes over the events from before `time`, all but a few.
    async fn skip_to(&mut self, db: &mut Db<'_>, time: Timestamp) -> StoreResult<()> {
        self.after = feed_hours::before_first_from(db, time).await?;
        Ok(())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.after.is_none()
    }

    pub(crate) async fn next_part(&mut self, db: &mut Db<'_>) -> StoreResult<Vec<Event>> {
        let Some(after) = self.after else {
            return Ok(Vec::new());
        };
        let events = events_as_of(db, self.user, self.revision, after, EVENTS_PER_PART).await?;
        let is_full = events.len() == EVENTS_PER_PART as usize;
        self.after = events.last().filter(|_| is_full).map(|last| last.position);
        Ok(without_positions(events))
    }
}

/// Hands each of a user's events to `visit`, oldest first, without most of those from before
/// `since`. Returns the revision that they lead to, or `None` if the user is not stored.
pub(crate) async fn visit_events(
    sql: &Sql,
    user: &UserId,
    since: Option<Timestamp>,
    mut visit: impl FnMut(daybit_shared::Event),
) -> StoreResult<Option<Revision>> {
    let Some(row) = sql.read(async |db| load_user(db, user).await).await? else {
        return Ok(None);
    };
    if row.is_restoring {
        return Err(StoreError::Restoring);
    }
    let revision = row.record()?.revision;
    let mut ledger = LedgerReader::new(row.number, revision);
    if let Some(since) = since {
        sql.read(async |db| ledger.skip_to(db, since).await).await?;
    }
    while !ledger.is_finished() {
        for event in sql.read(async |db| ledger.next_part(db).await).await? {
            visit(event.into());
        }
    }
    Ok(Some(revision))
}

/// No event about this day is older, even if the user's today was ahead of their clock.
pub(crate) fn before_events_of(day: Day) -> Timestamp {
    day.earliest_elsewhere().earliest_elsewhere().utc_start()
}
