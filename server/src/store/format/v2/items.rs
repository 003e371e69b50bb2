//! Counts of items, as the value of one column.

use crate::store::format::{FormatError, values::Items};

pub(in crate::store) fn encode_items(items: &daybit_shared::Items) -> Vec<u8> {
    postcard::to_allocvec(&Items::of(items)).expect("every length is known")
}

pub(in crate::store) fn decode_items(bytes: &[u8]) -> Result<daybit_shared::Items, FormatError> {
    postcard::from_bytes::<Items<'_>>(bytes)?.read()
}
