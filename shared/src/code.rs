//! The codes that come with an item, such as a coupon's.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ItemId, Items};

/// A code is worth money to whoever reads it, so it has no `Display`, and its `Debug` hides it.
///
/// ```
/// # use daybit_shared::Code;
/// let code = Code::try_from(String::from(" 007A ")).unwrap();
/// assert_eq!(code.expose(), "007A");
/// assert_eq!(format!("{code:?}"), "Code(..)");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a code is empty")]
    Empty,
    #[error("a code is longer than {} characters", Code::LONGEST)]
    TooLong,
    #[error("a code has a control character")]
    ControlCharacter,
}

impl Code {
    /// Some codes are links.
    pub const LONGEST: usize = 500;

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Code {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        let code = text.trim();
        if code.is_empty() {
            Err(CodeError::Empty)
        } else if code.chars().count() > Self::LONGEST {
            Err(CodeError::TooLong)
        } else if code.contains(char::is_control) {
            Err(CodeError::ControlCharacter)
        } else {
            Ok(Self(code.into()))
        }
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}

/// A code that was given to a user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ItemCode {
    /// The id of the item that it came with.
    #[cfg_attr(feature = "wire", schema(value_type = String))]
    pub item: ItemId,
    /// The code itself.
    #[cfg_attr(feature = "wire", schema(value_type = String))]
    pub code: Code,
}

impl ItemCode {
    /// How many of the codes are of this item.
    pub fn count_of(item: &ItemId, codes: &[Self]) -> i64 {
        codes.iter().filter(|code| code.item == *item).count() as i64
    }

    /// Moves a code for each of the items out of `codes`, as far as there are any.
    pub(crate) fn take_for(items: &Items, codes: &mut Vec<Self>) -> Vec<Self> {
        let mut taken = Vec::new();
        for (item, count) in items.iter() {
            let of_item = codes.extract_if(.., |code| code.item == *item);
            taken.extend(of_item.take(count.try_into().unwrap_or(0)));
        }
        taken
    }
}
