//! An outbox entry's body.

use daybit_shared::{ChangeKind, Month, Revision, Timestamp, wire};
use serde::{Deserialize, Serialize};

use super::{decode_event, encode_event};
use crate::store::format::FormatError;
use crate::store::format::values::{Amounts, MonthIndex};
use crate::store::{self, Cause, Effect, Incarnation, OutboxEntry};

/// Stands for "no such month".
const NO_MONTH: Month = Month::LAST;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    user: String,
    incarnation: i64,
    revision: i64,
    /// `None` in an erasure.
    standing: Option<Standing>,
    events: Vec<Event>,
    /// Only in a restore.
    carried: Option<Amounts>,
    forget_before: Option<MonthIndex>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Standing {
    /// Empty if there is none.
    name: String,
    streak: Expiring,
    month_count: Expiring,
    longest: u32,
    points: i64,
    oldest_open: MonthIndex,
    oldest_archived: MonthIndex,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Expiring {
    value: u32,
    until: i64,
}

/// An event's JSON, after copies of some of its fields.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Event {
    id: String,
    kind: u32,
    at: i64,
    amounts: Amounts,
    json: String,
}

pub(in crate::store::format) fn append_entry(entry: &OutboxEntry, bytes: Vec<u8>) -> Vec<u8> {
    let (standing, cause) = match &entry.effect {
        Effect::Updated {
            standing, cause, ..
        } => (Some(Standing::of(standing)), Some(*cause)),
        Effect::Erased { .. } => (None, None),
    };
    let stored = Entry {
        user: entry.user.to_string(),
        incarnation: entry.incarnation.0,
        revision: entry.revision.get(),
        standing,
        events: entry.events().iter().map(Event::of).collect(),
        carried: match cause {
            Some(Cause::Restore { carried }) => Some(Amounts::of(carried)),
            _ => None,
        },
        forget_before: match cause {
            Some(Cause::Forgetting { before }) => Some(MonthIndex::of(before)),
            _ => None,
        },
    };
    postcard::to_extend(&stored, bytes).expect("every length in an entry is known")
}

pub(in crate::store::format) fn decode_entry(bytes: &[u8]) -> Result<OutboxEntry, FormatError> {
    let stored: Entry = postcard::from_bytes(bytes).map_err(|_| FormatError::Damaged)?;
    let events = stored.events.iter().map(|event| decode_event(&event.json));
    let mut events: Vec<_> = events.collect::<Result<_, _>>()?;
    let cause = match (stored.carried, stored.forget_before) {
        (Some(carried), _) => Cause::Restore {
            carried: carried.read(),
        },
        (None, Some(before)) => Cause::Forgetting {
            before: before.read()?,
        },
        (None, None) => Cause::Ordinary,
    };
    let effect = match stored.standing {
        Some(standing) => Effect::Updated {
            standing: standing.read()?,
            events,
            cause,
        },
        None => Effect::Erased {
            event: Box::new(events.pop().ok_or(FormatError::Damaged)?),
        },
    };
    Ok(OutboxEntry {
        user: stored.user.parse().map_err(|_| FormatError::Damaged)?,
        incarnation: Incarnation(stored.incarnation),
        revision: Revision::new(stored.revision),
        effect,
    })
}

impl Standing {
    fn of(standing: &store::Standing) -> Self {
        Self {
            name: standing.name.clone().unwrap_or_default(),
            streak: Expiring::of(standing.streak),
            month_count: Expiring::of(standing.month_count),
            longest: standing.longest,
            points: standing.points,
            oldest_open: MonthIndex::of(standing.oldest_open.unwrap_or(NO_MONTH)),
            oldest_archived: MonthIndex::of(standing.oldest_archived.unwrap_or(NO_MONTH)),
        }
    }

    fn read(self) -> Result<store::Standing, FormatError> {
        let unless_none = |month: Month| (month != NO_MONTH).then_some(month);
        Ok(store::Standing {
            name: Some(self.name).filter(|name| !name.is_empty()),
            streak: self.streak.read(),
            month_count: self.month_count.read(),
            longest: self.longest,
            points: self.points,
            oldest_open: unless_none(self.oldest_open.read()?),
            oldest_archived: unless_none(self.oldest_archived.read()?),
        })
    }
}

impl Expiring {
    fn of(figure: store::Expiring) -> Self {
        Self {
            value: figure.value,
            until: figure.until.seconds(),
        }
    }

    fn read(self) -> store::Expiring {
        store::Expiring {
            value: self.value,
            until: Timestamp::from_seconds(self.until),
        }
    }
}

impl Event {
    fn of(event: &wire::Event) -> Self {
        let kind = match event.kind {
            ChangeKind::Checked => 0,
            ChangeKind::MadeUp => 1,
            ChangeKind::Frozen => 2,
            ChangeKind::Corrected => 3,
            ChangeKind::Imported => 4,
            ChangeKind::Adjusted => 5,
            ChangeKind::SettingsChanged => 6,
            ChangeKind::Erased => 7,
        };
        Self {
            id: event.id.clone(),
            kind,
            at: event.at.timestamp(),
            amounts: Amounts::of(event.amounts()),
            json: encode_event(event),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: &[u8] = b"\x01u\x02\x04\x01\x01n\x04\x0a\x06\x0e\x08\x12\x0a\x0b\x01\x01e\x07\x06\
                           \x14\x01\x00\x02{}\x01\x14\x01\x00\x01\x0c";

    /// Entries can wait in Redis across an upgrade.
    #[test]
    fn format_1_keeps_its_bytes() {
        let amounts = Amounts::of(daybit_shared::Amounts {
            points: 10,
            freezes: -1,
            cards: 0,
        });
        let month = |index| MonthIndex::of(Month::FIRST.plus(index));
        let standing = Standing {
            name: "n".into(),
            streak: Expiring { value: 4, until: 5 },
            month_count: Expiring { value: 6, until: 7 },
            longest: 8,
            points: 9,
            oldest_open: month(10),
            oldest_archived: month(11),
        };
        let entry = Entry {
            user: "u".into(),
            incarnation: 1,
            revision: 2,
            standing: Some(standing),
            events: vec![Event {
                id: "e".into(),
                kind: 7,
                at: 3,
                amounts,
                json: "{}".into(),
            }],
            carried: Some(amounts),
            forget_before: Some(month(12)),
        };
        assert_eq!(postcard::to_allocvec(&entry).unwrap(), BYTES);
        assert_eq!(postcard::from_bytes::<Entry>(BYTES).unwrap(), entry);
        for length in 0..BYTES.len() {
            assert!(postcard::from_bytes::<Entry>(&BYTES[..length]).is_err());
        }
    }
}
