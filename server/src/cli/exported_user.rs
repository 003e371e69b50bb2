//! Reads an exported user from JSON. A long ledger goes to a temporary file, not into memory.

use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use daybit_shared::wire::{Event, UserExport};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use tempfile::SpooledTempFile;

const MOST_BYTES_IN_MEMORY: usize = 256 << 10;

/// A JSON object whose `events` are held separately. It need not be a user.
pub(super) struct Object {
    /// The object's fields, in which `events` is an empty list.
    pub(super) fields: Value,
    pub(super) events: SpooledEvents,
}

pub(super) struct ExportedUser {
    /// The user, without their events.
    pub(super) user: UserExport,
    pub(super) events: SpooledEvents,
}

/// Events as JSON Lines, in memory or in a temporary file.
pub(super) struct SpooledEvents {
    spool: SpooledTempFile,
    pub(super) bytes: usize,
}

impl Object {
    pub(super) fn into_user(self) -> serde_json::Result<ExportedUser> {
        Ok(ExportedUser {
            user: serde_json::from_value(self.fields)?,
            events: self.events,
        })
    }
}

impl SpooledEvents {
    fn empty() -> Self {
        Self {
            spool: SpooledTempFile::new(MOST_BYTES_IN_MEMORY),
            bytes: 0,
        }
    }

    /// Yields the events in parts of about `most_bytes` each.
    pub(super) fn into_parts(
        mut self,
        most_bytes: usize,
    ) -> io::Result<impl Iterator<Item = io::Result<Vec<Event>>>> {
        self.spool.rewind()?;
        let mut lines = BufReader::new(self.spool);
        Ok(std::iter::from_fn(move || {
            read_part(&mut lines, most_bytes).transpose()
        }))
    }
}

fn read_part(lines: &mut impl BufRead, most_bytes: usize) -> io::Result<Option<Vec<Event>>> {
    let mut events = Vec::new();
    let mut bytes = 0;
    let mut line = String::new();
    while bytes < most_bytes && lines.read_line(&mut line)? > 0 {
        events.push(serde_json::from_str(&line)?);
        bytes += line.len();
        line.clear();
    }
    Ok((!events.is_empty()).then_some(events))
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an exported user")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Object, M::Error> {
        let mut fields = Map::new();
        let mut events = SpooledEvents::empty();
        while let Some(name) = map.next_key::<String>()? {
            if fields.contains_key(&name) {
                return Err(M::Error::custom(format!("duplicate field `{name}`")));
            }
            let value = if name == "events" {
                events = map.next_value()?;
                Value::Array(Vec::new())
            } else {
                map.next_value()?
            };
            fields.insert(name, value);
        }
        Ok(Object {
            fields: fields.into(),
            events,
        })
    }
}

impl<'de> Deserialize<'de> for SpooledEvents {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(EventsVisitor)
    }
}

struct EventsVisitor;

impl<'de> Visitor<'de> for EventsVisitor {
    type Value = SpooledEvents;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<SpooledEvents, S::Error> {
        let mut events = SpooledEvents::empty();
        let mut out = BufWriter::new(&mut events.spool);
        while let Some(event) = list.next_element::<Event>()? {
            let line = serde_json::to_string(&event).map_err(S::Error::custom)?;
            writeln!(out, "{line}").map_err(S::Error::custom)?;
            events.bytes += line.len();
        }
        out.flush().map_err(S::Error::custom)?;
        drop(out);
        Ok(events)
    }
}
