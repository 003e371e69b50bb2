use std::fmt::Display;

/// Redis or SQL did not answer as it should. A write may or may not have happened.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{store} is unavailable: {cause}")]
pub(crate) struct StoreError {
    store: &'static str,
    cause: String,
    is_damage: bool,
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

impl StoreError {
    pub(crate) fn redis(cause: impl Display) -> Self {
        Self {
            store: "Redis",
            cause: cause.to_string(),
            is_damage: false,
        }
    }

    /// Marks it as something wrong with one user's data, which asking again will not mend.
    pub(crate) fn marked_damage(self) -> Self {
        Self {
            is_damage: true,
            ..self
        }
    }

    /// What is damaged, or else the error itself.
    pub(crate) fn into_damage(self) -> StoreResult<String> {
        if self.is_damage {
            Ok(self.cause)
        } else {
            Err(self)
        }
    }

    pub(crate) fn sql(cause: impl Display) -> Self {
        Self {
            store: "the database",
            cause: cause.to_string(),
            is_damage: false,
        }
    }
}

impl From<redis::RedisError> for StoreError {
    fn from(error: redis::RedisError) -> Self {
        let replies = error.clone().into_server_errors().unwrap_or_default();
        Self {
            is_damage: replies.iter().any(|(_, reply)| reply.code() == "WRONGTYPE"),
            ..Self::redis(error)
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::sql(error)
    }
}
