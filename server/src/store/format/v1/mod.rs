//! Format 1, which is released and is now only read. Bodies are postcard, so the order of fields
//! and variants is part of the format, and their names are not.

mod event;
mod outbox_entry;
mod record;

pub(in crate::store) use event::decode_event;
pub(super) use outbox_entry::decode_entry;
pub(super) use record::decode_record;

pub(super) const NUMBER: u8 = 1;
