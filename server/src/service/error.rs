use daybit_shared::Refusal;

use crate::{store::error::StoreError, zones::UnknownZone};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    UnknownZone(#[from] UnknownZone),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("this Idempotency-Key was used for another request in the last 24 hours")]
    IdempotencyConflict,
    #[error(transparent)]
    Unavailable(#[from] StoreError),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Returns [`Error::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::service::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(super) use require;
