//! The bytes that are stored. Each format has frozen types of its own, which convert to and from
//! the working types, so no change to a working type can change what is stored.
//!
//! A record is `[format: 1][version: 8][bit number: 4][body]` in every format, because the commit
//! script reads the first three fields. An outbox entry is `[format: 1][body]`, and from
//! format 2 on the script adds its stamp: `[epoch: 8][bit number: 4]`.

pub(super) mod v1;
pub(super) mod v2;
mod values;

use super::{
    BitNumber, Epoch, Head, OutboxEntry, Record, Snapshot, Stamp, Store, StoreError, Version,
};

/// The format that is written.
const CURRENT: u8 = v2::NUMBER;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum FormatError {
    Damaged,
    Newer(u8),
}

impl From<daybit_shared::ParseError> for FormatError {
    fn from(_: daybit_shared::ParseError) -> Self {
        Self::Damaged
    }
}

impl From<postcard::Error> for FormatError {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

impl FormatError {
    fn unknown(format: u8) -> Self {
        if format > CURRENT {
            Self::Newer(format)
        } else {
            Self::Damaged
        }
    }

    /// `what` is like "the user's record".
    pub(super) fn about(self, store: Store, what: &str) -> StoreError {
        match self {
            Self::Damaged => store.damaged(format!("{what} is damaged")),
            Self::Newer(format) => StoreError::Newer {
                what: what.into(),
                format,
            },
        }
    }
}

/// The bytes that a commit compares with the record's first nine.
pub(super) fn expected_tag(head: Head) -> Vec<u8> {
    tag(head.format, head.version)
}

/// The first nine bytes of a record that is written now.
pub(super) fn new_tag(version: Version) -> Vec<u8> {
    tag(CURRENT, version)
}

fn tag(format: u8, version: Version) -> Vec<u8> {
    [&[format], &version.0.to_be_bytes()[..]].concat()
}

/// What the commit script would store.
pub(super) fn encode_record(version: Version, bit: BitNumber, record: &Record) -> Vec<u8> {
    [
        new_tag(version),
        bit.0.to_be_bytes().into(),
        encode_record_body(record),
    ]
    .concat()
}

pub(super) fn encode_record_body(record: &Record) -> Vec<u8> {
    v2::encode_record(record)
}

pub(super) fn encode_record_copy(record: &Record) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(128);
    bytes.push(CURRENT);
    v2::append_record_with_days(record, bytes)
}

pub(super) fn decode_record_copy(bytes: &[u8]) -> Result<Record, FormatError> {
    match bytes.split_first() {
        Some((&v2::NUMBER, body)) => v2::decode_record_with_days(body),
        Some((&format, _)) => Err(FormatError::unknown(format)),
        None => Err(FormatError::Damaged),
    }
}

/// The open months come back without their checked days, which are in the bitmaps.
pub(super) fn decode_record(bytes: &[u8]) -> Result<Snapshot, FormatError> {
    let (&format, rest) = bytes.split_first().ok_or(FormatError::Damaged)?;
    let decode_body = match format {
        v1::NUMBER => v1::decode_record,
        v2::NUMBER => v2::decode_record,
        _ => return Err(FormatError::unknown(format)),
    };
    let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
    let (bit, body) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
    let head = Head {
        format,
        version: Version(u64::from_be_bytes(*version)),
        bit: BitNumber(u32::from_be_bytes(*bit)),
    };
    Ok(Snapshot {
        head: Some(head),
        record: decode_body(body)?,
    })
}

pub(super) fn encode_entry(entry: &OutboxEntry) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    bytes.push(CURRENT);
    v2::append_entry(entry, bytes)
}

pub(super) fn decode_stamped_entry(
    bytes: &[u8],
) -> Result<(OutboxEntry, Option<Stamp>), FormatError> {
    match bytes.split_first() {
        Some((&v1::NUMBER, body)) => Ok((v1::decode_entry(body)?, None)),
        Some((&v2::NUMBER, stamped)) => {
            let (rest, bit) = stamped.split_last_chunk().ok_or(FormatError::Damaged)?;
            let (body, epoch) = rest.split_last_chunk::<8>().ok_or(FormatError::Damaged)?;
            let stamp = Stamp {
                epoch: Epoch(String::from_utf8_lossy(epoch).into()),
                bit: BitNumber(u32::from_be_bytes(*bit)),
            };
            Ok((v2::decode_entry(body)?, Some(stamp)))
        }
        Some((&format, _)) => Err(FormatError::unknown(format)),
        None => Err(FormatError::Damaged),
    }
}

#[cfg(test)]
mod tests;
