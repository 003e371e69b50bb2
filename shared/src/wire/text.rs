//! Text that callers choose.

use std::{fmt, ops::Deref, str::FromStr};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::{ObjectBuilder, OneOfBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

const NO_CONTROL_CHARACTERS: &str = r"^[^\x00-\x1f\x7f-\x9f]*$";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("a user id is 1 to 128 bytes long, and this one is {0}")]
    IdLength(usize),
    #[error("a user id cannot be `.` or `..`")]
    IdIsDots,
    #[error("control characters are not allowed")]
    ControlCharacter,
    #[error("the text is longer than {0} characters")]
    TooLong(usize),
}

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
        match text {
            "." | ".." => Err(TextError::IdIsDots),
            _ if !(1..=128).contains(&text.len()) => Err(TextError::IdLength(text.len())),
            _ if text.contains(char::is_control) => Err(TextError::ControlCharacter),
            _ => Ok(Self(text.into())),
        }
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
    fn schema() -> RefOr<Schema> {
        let integer = ObjectBuilder::new().schema_type(Type::Integer);
        OneOfBuilder::new()
            .item(text_schema(128).min_length(Some(1)))
            .item(integer)
            .into()
    }
}

/// Free text of at most `MAX` characters, none of them a control character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(String);

pub type Name = Text<64>;
pub type Source = Text<64>;
pub type Reason = Text<500>;
pub type IdempotencyKey = Text<255>;

impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        if text.chars().count() > MAX {
            Err(TextError::TooLong(MAX))
        } else if text.contains(char::is_control) {
            Err(TextError::ControlCharacter)
        } else {
            Ok(Self(text))
        }
    }
}

impl<const MAX: usize> Deref for Text<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> ToSchema for Text<MAX> {
    fn name() -> std::borrow::Cow<'static, str> {
        format!("Text{MAX}").into()
    }
}

impl<const MAX: usize> PartialSchema for Text<MAX> {
    fn schema() -> RefOr<Schema> {
        text_schema(MAX).into()
    }
}

fn text_schema(max: usize) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .max_length(Some(max))
        .pattern(Some(NO_CONTROL_CHARACTERS))
}
