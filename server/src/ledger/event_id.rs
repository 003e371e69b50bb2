//! An event's id, and its text form.

use std::fmt;

use daybit_shared::Revision;
use daybit_shared::wire::Event;

use crate::support::real_time::RealTime;

/// An event's id. It is random, so it is never used again, whatever is lost or restored.
#[derive(Clone, Copy)]
pub(crate) struct EventId {
    /// Unix milliseconds. It is the revision of the write that made the event.
    pub(crate) time: i64,
    pub(crate) random: i64,
}

impl EventId {
    pub(crate) fn new(revision: Revision) -> Self {
        Self {
            time: revision.get(),
            random: rand::random(),
        }
    }

    /// Returns `None` unless the text is exactly what `Display` writes. A restore can bring in ids
    /// of other forms.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix("evt_")?;
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        if digits.len() != 28 || !digits.bytes().all(is_digit) {
            return None;
        }
        let (time, random) = digits.split_at(12);
        Some(Self {
            time: i64::from_str_radix(time, 16).ok()?,
            random: u64::from_str_radix(random, 16).ok()?.cast_signed(),
        })
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "evt_{:012x}{:016x}", self.time, self.random)
    }
}

/// When the event was written. An id from elsewhere does not say, and then `at` has to do.
pub(crate) fn written_at(event: &Event) -> RealTime {
    match EventId::parse(&event.id) {
        Some(id) => RealTime::from_unix_millis(id.time),
        None => event.at.into(),
    }
}
