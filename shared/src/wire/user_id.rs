use std::{fmt, ops::Deref, str::FromStr};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::text::{TextError, text_schema};

const MOST_BYTES: usize = 128;

/// Opaque and case-sensitive: 1 to 128 bytes, no control characters, not `.` or `..`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct UserId(String);

impl UserId {
    pub const GUEST_PREFIX: &str = "guest-";

    pub fn is_guest(&self) -> bool {
        self.0.starts_with(Self::GUEST_PREFIX)
    }
}

impl FromStr for UserId {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        if text == "." || text == ".." {
            return Err(TextError::IdIsDots);
        }
        if text.is_empty() || text.len() > MOST_BYTES {
            return Err(TextError::IdLength(text.len()));
        }
        if text.contains(char::is_control) {
            return Err(TextError::ControlCharacter);
        }
        Ok(Self(text.into()))
    }
}

impl Deref for UserId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UserId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for UserId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct TextOrInteger;

        impl Visitor<'_> for TextOrInteger {
            type Value = UserId;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a user id, as a string or an integer")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<UserId, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_u64<E>(self, number: u64) -> Result<UserId, E> {
                Ok(UserId(number.to_string()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<UserId, E> {
                Ok(UserId(number.to_string()))
            }
        }

        from.deserialize_any(TextOrInteger)
    }
}

impl ToSchema for UserId {}

impl PartialSchema for UserId {
    /// Only the string is declared: generators would wrap a union in an object of its own.
    fn schema() -> RefOr<Schema> {
        let description = "Your own id for a user. It is case-sensitive, has 1 to 128 bytes, and \
                           is not `.` or `..`. In a request, a JSON integer stands for its digits.";
        text_schema(MOST_BYTES)
            .min_length(Some(1))
            .description(Some(description))
            .into()
    }
}
