//! An outbox entry's body.

use daybit_shared::{Month, Revision};
use serde::{Deserialize, Serialize};

use super::decode_event;
use crate::store::format::FormatError;
use crate::store::format::values::{Amounts, Expiring, MonthIndex};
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

/// An event's JSON, after copies of some of its fields.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Event {
    id: String,
    kind: u32,
    at: i64,
    amounts: Amounts,
    json: String,
}

pub(in crate::store::format) fn decode_entry(bytes: &[u8]) -> Result<OutboxEntry, FormatError> {
    let stored: Entry = postcard::from_bytes(bytes)?;
    let events = stored.events.iter().map(|event| decode_event(&event.json));
    let mut events: Vec<_> = events.collect::<Result<_, _>>()?;
    let cause = match (stored.carried, stored.forget_before) {
        (Some(carried), _) => Cause::Restore {
            carried: carried.read(),
            upload: None,
        },
        (None, Some(before)) => Cause::Forgetting {
            before: [(daybit_shared::TrackId::DEFAULT, before.read()?)]
                .into_iter()
                .collect(),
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
            event: events.pop().ok_or(FormatError::Damaged)?,
        },
    };
    Ok(OutboxEntry {
        user: stored.user.parse().map_err(|_| FormatError::Damaged)?,
        incarnation: Incarnation(stored.incarnation),
        revision: Revision::new(stored.revision),
        lineage: None,
        effect,
    })
}

impl Standing {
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
            profile: None,
            tracks: Vec::new(),
            hidden_from_boards: false,
            alarms: Vec::new(),
        })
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
        let amounts = Amounts::of(&daybit_shared::Amounts {
            points: 10,
            freezes: -1,
            ..Default::default()
        });
        let month = |index| MonthIndex::of(Month::FIRST.plus(index));
        let expiring = |value, until| {
            Expiring::of(store::Expiring {
                value,
                until: daybit_shared::Timestamp::from_seconds(until),
            })
        };
        let standing = Standing {
            name: "n".into(),
            streak: expiring(4, 5),
            month_count: expiring(6, 7),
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
