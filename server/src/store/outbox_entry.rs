//! What one commit tells SQL: `[format: 1][postcard]`, written by the commit and read by the drain.

use daybit_shared::wire::Event;
use daybit_shared::{Amounts, ChangeKind, Month};
use serde::{Deserialize, Serialize};

const FORMAT: u8 = 1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OutboxEntry {
    pub(crate) user: String,
    pub(crate) life: i64,
    pub(crate) revision: i64,
    /// `None` erases the user.
    pub(crate) standing: Option<Standing>,
    pub(crate) events: Vec<StoredEvent>,
    /// Set by a restore: the sum of the events that were forgotten. Restored events fire no webhooks.
    pub(crate) restored: Option<Amounts>,
    /// Archive rows before this month are to be dropped.
    pub(crate) forget_before: Option<Month>,
}

/// A user's row in the leaderboards, and in the list of all users.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) name: String,
    pub(crate) current: Expiring,
    pub(crate) month: Expiring,
    pub(crate) longest: u32,
    pub(crate) points: i64,
    /// The first month in Redis, and the first in the archive. [`Month::LAST`] if there is none.
    pub(crate) oldest_open: Month,
    pub(crate) oldest_archived: Month,
}

/// A figure that drops to 0 at a Unix time, unless the user writes again first.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expiring {
    pub(crate) value: u32,
    pub(crate) until: i64,
}

/// An event's JSON, with the parts that SQL filters and adds up.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredEvent {
    pub(crate) id: String,
    pub(crate) kind: ChangeKind,
    pub(crate) at: i64,
    pub(crate) amounts: Amounts,
    pub(crate) json: String,
}

impl From<&Event> for StoredEvent {
    fn from(event: &Event) -> Self {
        let json = serde_json::to_string(event).expect("an event has only text keys");
        Self {
            id: event.id.clone(),
            kind: event.kind,
            at: event.at.timestamp(),
            amounts: event.amounts(),
            json,
        }
    }
}

impl OutboxEntry {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(512);
        bytes.push(FORMAT);
        postcard::to_extend(self, bytes).expect("every length in an entry is known")
    }

    /// `None` if it is damaged, or a newer daybit wrote it.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes.strip_prefix(&[FORMAT])?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Entries can wait in Redis across an upgrade.
    #[test]
    fn format_1_keeps_its_bytes() {
        let amounts = Amounts {
            points: 10,
            freezes: -1,
            cards: 0,
        };
        let standing = Standing {
            name: "n".into(),
            current: Expiring { value: 4, until: 5 },
            month: Expiring { value: 6, until: 7 },
            longest: 8,
            points: 9,
            oldest_open: Month::FIRST.plus(10),
            oldest_archived: Month::FIRST.plus(11),
        };
        let entry = OutboxEntry {
            user: "u".into(),
            life: 1,
            revision: 2,
            standing: Some(standing),
            events: vec![StoredEvent {
                id: "e".into(),
                kind: ChangeKind::Erased,
                at: 3,
                amounts,
                json: "{}".into(),
            }],
            restored: Some(amounts),
            forget_before: Some(Month::FIRST.plus(12)),
        };
        let bytes = b"\x01\x01u\x02\x04\x01\x01n\x04\x0a\x06\x0e\x08\x12\x0a\x0b\x01\x01e\x07\x06\x14\x01\x00\x02{}\x01\x14\x01\x00\x01\x0c";
        assert_eq!(entry.encode(), bytes);
        assert_eq!(OutboxEntry::decode(bytes), Some(entry));
        assert!((0..bytes.len()).all(|length| OutboxEntry::decode(&bytes[..length]).is_none()));
    }
}
