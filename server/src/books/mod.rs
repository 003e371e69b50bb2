//! The work on all users that the books need.

mod expiry;

pub(crate) use self::expiry::ExpiryPass;
