//! Format 1, which is released and never changes. Bodies are postcard, so the order of fields and
//! variants is part of the format, and their names are not.

mod event;
mod outbox_entry;
mod record;

pub(in crate::store) use event::{decode_event, encode_event};
pub(super) use outbox_entry::{append_entry, decode_entry};
pub(super) use record::{decode_record, encode_record};

pub(super) const NUMBER: u8 = 1;
