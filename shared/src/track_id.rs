use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::ParseError;

const LONGEST: usize = 32;

/// Names one thing to check in to. It is safe as it is in a key, a URL or a page.
///
/// Every write handles several, so it holds its text in place, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackId {
    bytes: [u8; LONGEST],
    length: u8,
}

impl TrackId {
    /// The top level of the configuration.
    pub const DEFAULT: Self = Self::of_plain("default");

    const fn of_plain(text: &str) -> Self {
        let mut bytes = [0; LONGEST];
        let (start, _) = bytes.split_at_mut(text.len());
        start.copy_from_slice(text.as_bytes());
        Self {
            bytes,
            length: text.len() as u8,
        }
    }

    pub fn is_default(self) -> bool {
        self == Self::DEFAULT
    }

    /// `url`, with this track in its query unless it is the default one.
    pub fn added_to(self, url: &str) -> String {
        if self.is_default() {
            return url.into();
        }
        let separator = if url.contains('?') { '&' } else { '?' };
        format!("{url}{separator}track={self}")
    }
}

impl Default for TrackId {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl FromStr for TrackId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        if (1..=LONGEST).contains(&text.len()) && text.bytes().all(is_plain) {
            return Ok(Self::of_plain(text));
        }
        Err(ParseError::new(
            text,
            "a track's id: 1 to 32 of a-z, 0-9 and `-`",
        ))
    }
}

impl Deref for TrackId {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).expect("it is ASCII")
    }
}

impl fmt::Display for TrackId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for TrackId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for TrackId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for TrackId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

#[cfg(feature = "wire")]
impl utoipa::ToSchema for TrackId {}

#[cfg(feature = "wire")]
impl utoipa::PartialSchema for TrackId {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let text = utoipa::openapi::ObjectBuilder::new().schema_type(utoipa::openapi::Type::String);
        let text = text.pattern(Some("^[a-z0-9-]{1,32}$"));
        let text = text.description(Some("A track's id. The daily check-in is `default`."));
        text.examples(["default"]).into()
    }
}
