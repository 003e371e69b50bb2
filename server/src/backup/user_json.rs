//! Writes one exported user as JSON, part by part, so that a whole ledger is never held in memory.

use std::io::{self, Write};

use daybit_shared::wire::UserExport;
use serde::Serialize;

/// Closes `events`, which is the last field, and then the user.
const ENDING: &[u8] = b"]}";

pub(crate) struct UserJson {
    has_events: bool,
}

impl UserJson {
    /// Writes the user and the events that `user` holds, and leaves the list of events open.
    pub(crate) fn start(user: &UserExport, mut out: impl Write) -> io::Result<Self> {
        let whole = serde_json::to_vec(user)?;
        out.write_all(
            whole
                .strip_suffix(ENDING)
                .expect("a user ends with their events"),
        )?;
        Ok(Self {
            has_events: !user.events.is_empty(),
        })
    }

    pub(crate) fn add_event(
        &mut self,
        event: &impl Serialize,
        mut out: impl Write,
    ) -> io::Result<()> {
        if self.has_events {
            out.write_all(b",")?;
        }
        self.has_events = true;
        Ok(serde_json::to_writer(out, event)?)
    }

    pub(crate) fn finish(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(ENDING)
    }
}
