//! The stored form of one batch in the change log.

use daybit_shared::DaySet;
use serde::{Deserialize, Serialize};

use super::values::{MonthIndex, Track};
use super::{FormatError, to_bytes};
use crate::db::{Position, UserNumber};
use crate::records::change::{ChangeType, ChangedDays, UserChange};

#[derive(Serialize, Deserialize)]
struct Change<'a> {
    number: i64,
    change_type: StoredType,
    #[serde(borrow)]
    days: Vec<Days<'a>>,
}

#[derive(Serialize, Deserialize)]
enum StoredType {
    Stored,
    Erased(i64),
    ErasedUnread(i64),
}

/// In each set, day `d` is the bit worth `2^(d-1)`.
#[derive(Serialize, Deserialize)]
struct Days<'a> {
    #[serde(borrow)]
    track: Track<'a>,
    month: MonthIndex,
    checked: u32,
    cleared: u32,
}

pub(crate) fn encode_changes<'c>(changes: impl Iterator<Item = &'c UserChange>) -> Vec<u8> {
    to_bytes(&Vec::from_iter(changes.map(Change::of)))
}

pub(crate) fn decode_changes(bytes: &[u8]) -> Result<Vec<UserChange>, FormatError> {
    let changes: Vec<Change<'_>> = postcard::from_bytes(bytes)?;
    changes.into_iter().map(Change::read).collect()
}

impl<'a> Change<'a> {
    fn of(change: &'a UserChange) -> Self {
        Self {
            number: change.number.0,
            change_type: match &change.change_type {
                ChangeType::Stored => StoredType::Stored,
                ChangeType::Erased(event) => StoredType::Erased(event.0),
                ChangeType::ErasedUnread(event) => StoredType::ErasedUnread(event.0),
            },
            days: change.days.iter().map(Days::of).collect(),
        }
    }

    fn read(self) -> Result<UserChange, FormatError> {
        let days = self.days.into_iter().map(Days::read);
        Ok(UserChange {
            number: UserNumber(self.number),
            change_type: match self.change_type {
                StoredType::Stored => ChangeType::Stored,
                StoredType::Erased(event) => ChangeType::Erased(Position(event)),
                StoredType::ErasedUnread(event) => ChangeType::ErasedUnread(Position(event)),
            },
            days: days.collect::<Result<_, _>>()?,
        })
    }
}

impl<'a> Days<'a> {
    fn of(days: &'a ChangedDays) -> Self {
        Self {
            track: Track::of(&days.track),
            month: MonthIndex::of(days.month),
            checked: days.checked.0,
            cleared: days.cleared.0,
        }
    }

    fn read(self) -> Result<ChangedDays, FormatError> {
        Ok(ChangedDays {
            track: self.track.read()?,
            month: self.month.read()?,
            checked: DaySet(self.checked),
            cleared: DaySet(self.cleared),
        })
    }
}
