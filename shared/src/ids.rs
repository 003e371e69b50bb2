//! The ids that an operator gives to things. They are safe as they are in a key, a URL or a page.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::ParseError;

const LONGEST: usize = 32;

macro_rules! operator_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl TryFrom<String> for $name {
            type Error = ParseError;

            fn try_from(text: String) -> Result<Self, ParseError> {
                require_plain(&text)?;
                Ok(Self(text))
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                text.to_string().try_into()
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

operator_id! {
    /// Names an item of the catalog.
    ItemId
}

operator_id! {
    /// Names an offer of the shop.
    OfferId
}

operator_id! {
    /// Names a draw of the catalog.
    DrawId
}

fn require_plain(text: &str) -> Result<(), ParseError> {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if (1..=LONGEST).contains(&text.len()) && text.bytes().all(is_plain) {
        return Ok(());
    }
    Err(ParseError::new(
        text,
        "an id: 1 to 32 of a-z, 0-9, `-` and `_`",
    ))
}
