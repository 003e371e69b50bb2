//! The cursor of a paged pass over both stores.

use std::fmt;

use daybit_shared::wire::UserId;

use super::redis::ScanCursor;
use crate::support::error::{Error, Result};

/// The progress of a pass that goes through SQL's users first, and then through Redis's keys.
pub(crate) enum PassCursor {
    Users { after: Option<String> },
    Keys(ScanCursor),
}

impl PassCursor {
    /// The cursor after a page that ends with the user `last`. After an empty page, the pass moves
    /// on to Redis's keys.
    pub(crate) fn after_user(last: Option<&UserId>) -> Self {
        match last {
            Some(last) => Self::Users {
                after: Some(last.to_string()),
            },
            None => Self::Keys(ScanCursor::START),
        }
    }

    pub(crate) fn parse(text: Option<&str>) -> Result<Self> {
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

impl fmt::Display for PassCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Users { after } => write!(f, "users:{}", after.as_deref().unwrap_or_default()),
            Self::Keys(position) => write!(f, "keys:{position}"),
        }
    }
}
