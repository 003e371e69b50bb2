//! An outbox entry of format 2.

use daybit_shared::wire::UserId;
use daybit_shared::{Revision, Timestamp, TrackId};
use serde::Deserialize;

use super::{BoardValues, Incarnation, Parent, Version};
use crate::ledger::PackedEvent;
use crate::notices;
use crate::records::{Amounts, FormatError, Items, MonthIndex};

#[derive(Deserialize)]
struct Entry<'a> {
    user: &'a str,
    #[serde(with = "postcard::fixint::be")]
    incarnation: i64,
    revision: u64,
    lineage: Option<(Version, Option<Parent>)>,
    #[serde(borrow)]
    effect: Effect<'a>,
}

#[derive(Deserialize)]
enum Effect<'a> {
    Updated {
        #[serde(borrow)]
        new_row: Box<RowValues<'a>>,
        events: Vec<PackedEvent>,
        #[serde(borrow)]
        cause: Cause<'a>,
    },
    Erased {
        event: PackedEvent,
    },
}

#[derive(Deserialize)]
enum Cause<'a> {
    Ordinary,
    Restore {
        #[serde(borrow)]
        carried: Carried<'a>,
        upload: Option<String>,
    },
    /// The record says which months count, so nothing else has to be done.
    Forgetting,
    Adopted {
        #[serde(borrow)]
        carried: Carried<'a>,
    },
    PastRestored,
}

#[derive(Deserialize)]
struct Carried<'a> {
    amounts: Amounts,
    #[serde(borrow)]
    items: Items<'a>,
}

#[derive(Deserialize)]
struct RowValues<'a> {
    name: Option<String>,
    boards: BoardValues,
    points: i64,
    _oldest_open: Option<MonthIndex>,
    _oldest_archived: Option<MonthIndex>,
    #[serde(borrow)]
    profile: Option<Profile<'a>>,
    hidden_from_boards: bool,
    #[serde(borrow)]
    tracks: Vec<(&'a str, BoardValues)>,
    #[serde(borrow)]
    timers: Vec<Timer<'a>>,
}

/// The times are Unix seconds.
#[derive(Deserialize)]
struct Timer<'a> {
    track: &'a str,
    set_at: i64,
    due_at: Option<i64>,
}

#[derive(Deserialize)]
struct Profile<'a> {
    _zone: Option<String>,
    _checked_until: Option<i64>,
    record: &'a [u8],
}

pub(super) fn decode(bytes: &[u8]) -> Result<super::Entry, FormatError> {
    let stored: Entry<'_> = postcard::from_bytes(bytes)?;
    let user: UserId = stored.user.parse().map_err(|_| FormatError::Damaged)?;
    let read_event = |event: &PackedEvent| event.read(user.clone());
    let effect = match stored.effect {
        Effect::Updated {
            new_row,
            events,
            cause,
        } => super::Effect::Updated {
            new_row: new_row.read()?,
            events: events.iter().map(read_event).collect::<Result<_, _>>()?,
            cause: cause.read()?,
        },
        Effect::Erased { event } => super::Effect::Erased {
            event: read_event(&event)?.into(),
        },
    };
    Ok(super::Entry {
        user,
        incarnation: Incarnation(stored.incarnation),
        revision: Revision::new(stored.revision.cast_signed()),
        version: stored.lineage.map(|(version, _)| version),
        parent: stored.lineage.and_then(|(_, parent)| parent),
        effect,
    })
}

impl Cause<'_> {
    fn read(self) -> Result<super::Cause, FormatError> {
        Ok(match self {
            Self::Ordinary | Self::Forgetting => super::Cause::Ordinary,
            Self::Restore { carried, upload } => super::Cause::Restore {
                carried: carried.read()?,
                upload,
            },
            Self::Adopted { carried } => super::Cause::Adopted {
                carried: carried.read()?,
            },
            Self::PastRestored => super::Cause::PastRestored,
        })
    }
}

impl Carried<'_> {
    fn read(self) -> Result<daybit_shared::Amounts, FormatError> {
        Ok(daybit_shared::Amounts {
            items: self.items.read()?,
            ..self.amounts.read()
        })
    }
}

impl RowValues<'_> {
    fn read(self) -> Result<super::RowValues, FormatError> {
        let mut boards = vec![(TrackId::DEFAULT, self.boards)];
        for (track, values) in self.tracks {
            boards.push((track.parse()?, values));
        }
        let mut timers = Vec::new();
        for timer in self.timers {
            timers.push(notices::Timer {
                track: timer.track.parse()?,
                set_at: Timestamp::from_seconds(timer.set_at),
                due_at: timer.due_at.map(Timestamp::from_seconds),
            });
        }
        Ok(super::RowValues {
            is_hidden: self.hidden_from_boards,
            name: self.name,
            points: self.points,
            boards,
            timers,
            record: self.profile.map(|profile| profile.record.into()),
        })
    }
}
