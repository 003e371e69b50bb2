//! The error of a call to Redis or to the database.

use std::{error::Error, fmt, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Store {
    Redis,
    Sql,
}

/// Why a store did not do as it was asked. One batch's error goes to many callers, hence `Clone`.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// A write may or may not have happened. Asking again may work.
    #[error("{store} is unavailable: {cause}")]
    Unavailable {
        store: Store,
        cause: Arc<dyn Error + Send + Sync>,
    },
    /// Stored data cannot be read, or contradicts itself. Asking again does not help.
    #[error("{store} holds damaged data: {detail}")]
    Damaged { store: Store, detail: String },
    #[error("{what} has format {format}, which only a newer daybit reads")]
    Newer { what: String, format: u8 },
    #[error("the user is still being restored")]
    Restoring,
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

impl StoreError {
    /// Whether the error concerns only one piece of data, so that work on the rest can go on.
    pub(crate) fn is_unreadable_data(&self) -> bool {
        matches!(
            self,
            Self::Damaged { .. } | Self::Newer { .. } | Self::Restoring
        )
    }

    /// The code of Redis's error reply. `None` for any other error.
    pub(crate) fn reply_code(&self) -> Option<&str> {
        self.cause::<redis::RedisError>()?.code()
    }

    /// The client library's own error, if this came from one.
    pub(crate) fn cause<E: Error + 'static>(&self) -> Option<&E> {
        match self {
            Self::Unavailable { cause, .. } => cause.downcast_ref(),
            _ => None,
        }
    }
}

impl Store {
    pub(crate) fn unavailable(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> StoreError {
        StoreError::Unavailable {
            store: self,
            cause: Arc::from(cause.into()),
        }
    }

    pub(crate) fn too_slow(self) -> StoreError {
        self.unavailable("it did not answer in time")
    }

    pub(crate) fn damaged(self, detail: impl fmt::Display) -> StoreError {
        StoreError::Damaged {
            store: self,
            detail: detail.to_string(),
        }
    }
}

impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Redis => "Redis",
            Self::Sql => "the database",
        })
    }
}

impl From<redis::RedisError> for StoreError {
    fn from(error: redis::RedisError) -> Self {
        Store::Redis.unavailable(error)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Store::Sql.unavailable(error)
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::ColumnDecode { .. } => Store::Sql.damaged(error),
            _ => Store::Sql.unavailable(error),
        }
    }
}
