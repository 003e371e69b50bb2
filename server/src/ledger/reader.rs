//! Reads one user's whole ledger in parts.

use daybit_shared::Revision;
use daybit_shared::wire::Event;

use super::queries::events_as_of;
use super::without_positions;
use crate::db::{Db, Position, UserNumber};
use crate::support::store_error::StoreResult;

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
