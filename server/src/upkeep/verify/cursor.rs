use std::fmt;

use crate::error::{Error, Result};
use crate::store::redis::ScanCursor;

/// How far a run of `verify` has come.
pub(super) enum Cursor {
    Users { after: Option<String> },
    Keys(ScanCursor),
}

impl Cursor {
    pub(super) fn parse(text: Option<&str>) -> Result<Self> {
        let Some(text) = text else {
            return Ok(Self::Users { after: None });
        };
        let cursor = match text.split_once(':') {
            Some(("users", after)) => Some(Self::Users {
                after: Some(after.into()),
            }),
            Some(("keys", position)) => ScanCursor::parse(position).map(Self::Keys),
            _ => None,
        };
        cursor.ok_or_else(Error::bad_cursor)
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Users { after } => write!(f, "users:{}", after.as_deref().unwrap_or_default()),
            Self::Keys(position) => write!(f, "keys:{position}"),
        }
    }
}
