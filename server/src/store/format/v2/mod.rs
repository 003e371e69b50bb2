//! Format 2. Bodies are postcard, so the order of fields and variants is part of the format, and
//! their names are not.

mod event;
mod items;
mod outbox_entry;
mod progress;
mod record;
mod record_extras;
mod track_extras;

pub(in crate::store) use event::{
    CHECK_IN_KIND, PackedEvent, decode_events, encode_events, kind_number,
};
pub(in crate::store) use items::{decode_items, encode_items};
pub(super) use outbox_entry::{append_entry, decode_entry};
pub(in crate::store) use progress::{decode_progress, encode_progress};
pub(super) use record::{
    append_record_with_days, decode_record, decode_record_with_days, encode_record,
};

pub(super) const NUMBER: u8 = 2;

#[cfg(test)]
mod tests;
