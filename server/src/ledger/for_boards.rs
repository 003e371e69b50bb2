//! Reads events with their users' numbers, for the boards.
//!
//! An event that cannot be read is left out, so that it cannot stop the boards. `daybit verify`
//! reports it.

use daybit_shared::{Event, EventType};

use super::format::kind_number;
use super::rows::{EVENT_COLUMNS, FROM_EVENTS, read_event};
use crate::db::{Db, Position, UserNumber};
use crate::support::store_error::StoreResult;

pub(crate) struct LedgerEvents {
    /// Oldest first, without those that are only in the feed.
    pub(crate) events: Vec<(UserNumber, Event)>,
    pub(crate) read_through: Position,
}

/// Reads up to `limit` of all users' events that lie after `after`, and no further than `through`.
pub(crate) async fn events_between(
    db: &mut Db<'_>,
    after: Position,
    through: Position,
    limit: u32,
) -> StoreResult<LedgerEvents> {
    let select = db.statement(format!(
        "SELECT user_number, {EVENT_COLUMNS} {FROM_EVENTS} \
         AND position > $1 AND position <= $2 ORDER BY position LIMIT $3"
    ));
    let rows = select.bind(after).bind(through).bind(limit).rows().await?;
    let read_through = match rows.last() {
        Some(last) if rows.len() == limit as usize => last.get("position")?,
        _ => through.max(after),
    };
    let mut events = Vec::with_capacity(rows.len());
    for row in &rows {
        if let Some(user) = row.get("user_number")?
            && let Ok(event) = read_event(row)
        {
            events.push((user, event.into()));
        }
    }
    Ok(LedgerEvents {
        events,
        read_through,
    })
}

/// Reads one user's events of these kinds that lie after `after`, and no further than `through`.
pub(crate) async fn events_of_kinds(
    db: &mut Db<'_>,
    user: UserNumber,
    kinds: &[EventType],
    after: Position,
    through: Position,
) -> StoreResult<Vec<Event>> {
    let kinds = Vec::from_iter(kinds.iter().map(|kind| kind_number(*kind).to_string()));
    let select = db.statement(format!(
        "SELECT {EVENT_COLUMNS} {FROM_EVENTS} AND user_number = $1 \
         AND position > $2 AND position <= $3 AND kind + 0 IN ({}) ORDER BY position",
        kinds.join(", ")
    ));
    let rows = select.bind(user).bind(after).bind(through).rows().await?;
    let readable = rows.iter().filter_map(|row| read_event(row).ok());
    Ok(readable.map(Event::from).collect())
}
