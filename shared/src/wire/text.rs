//! Text that callers choose.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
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

/// Free text of at most `MAX` characters, none of them a control character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(String);

pub type Name = Text<64>;
pub type KeyName = Text<32>;
pub type Source = Text<64>;
pub type Reason = Text<500>;
pub type UploadId = Text<64>;
pub type ImportId = Text<64>;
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

pub(super) fn text_schema(max: usize) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .max_length(Some(max))
        .pattern(Some(NO_CONTROL_CHARACTERS))
}
