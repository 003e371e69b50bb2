//! An outbox entry of format 1.

use daybit_shared::{Revision, TrackId};
use serde::Deserialize;

use super::event_1::decode_event;
use super::{BoardValues, Cause, Effect, Incarnation};
use crate::records::{Amounts, FormatError, MonthIndex};

#[derive(Deserialize)]
struct Entry<'a> {
    user: &'a str,
    incarnation: i64,
    revision: i64,
    /// `None` in an erasure.
    new_row: Option<RowValues>,
    #[serde(borrow)]
    events: Vec<Event<'a>>,
    /// Only in a restore.
    carried: Option<Amounts>,
}

#[derive(Deserialize)]
struct RowValues {
    /// Empty if there is none.
    name: String,
    boards: BoardValues,
    points: i64,
    _oldest_open: MonthIndex,
    _oldest_archived: MonthIndex,
}

/// An event's JSON, after copies of some of its fields.
#[derive(Deserialize)]
struct Event<'a> {
    _id: &'a str,
    _kind: u32,
    _at: i64,
    _amounts: Amounts,
    json: &'a str,
}

pub(super) fn decode(bytes: &[u8]) -> Result<super::Entry, FormatError> {
    let stored: Entry<'_> = postcard::from_bytes(bytes)?;
    let events = stored.events.iter().map(|event| decode_event(event.json));
    let mut events: Vec<_> = events.collect::<Result<_, _>>()?;
    let cause = stored
        .carried
        .map_or(Cause::Ordinary, |carried| Cause::Restore {
            carried: carried.read(),
            upload: None,
        });
    let effect = match stored.new_row {
        Some(new_row) => Effect::Updated {
            new_row: super::RowValues {
                name: Some(new_row.name).filter(|name| !name.is_empty()),
                is_hidden: false,
                points: new_row.points,
                boards: vec![(TrackId::DEFAULT, new_row.boards)],
                timers: Vec::new(),
                record: None,
            },
            events,
            cause,
        },
        None => Effect::Erased {
            event: events.pop().ok_or(FormatError::Damaged)?.into(),
        },
    };
    Ok(super::Entry {
        user: stored.user.parse().map_err(|_| FormatError::Damaged)?,
        incarnation: Incarnation(stored.incarnation),
        revision: Revision::new(stored.revision),
        version: None,
        parent: None,
        effect,
    })
}
