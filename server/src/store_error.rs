use std::fmt::Display;

/// Redis or SQL did not answer as it should. A write may or may not have happened.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{store} is unavailable: {cause}")]
pub(crate) struct StoreError {
    store: &'static str,
    cause: String,
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

impl StoreError {
    pub(crate) fn redis(cause: impl Display) -> Self {
        Self { store: "Redis", cause: cause.to_string() }
    }

    pub(crate) fn sql(cause: impl Display) -> Self {
        Self { store: "the database", cause: cause.to_string() }
    }
}

impl From<redis::RedisError> for StoreError {
    fn from(error: redis::RedisError) -> Self {
        Self::redis(error)
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::sql(error)
    }
}
