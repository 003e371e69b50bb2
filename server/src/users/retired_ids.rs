//! The ids of erased guests, which are never used again.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};

/// What is kept of an erased guest's id, so that it is never used again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RetiredId(pub(crate) String);

impl RetiredId {
    /// `None` for anyone but a guest. Other ids are the host app's to use as it likes.
    pub(crate) fn of(user: &UserId) -> Option<Self> {
        let digest = || URL_SAFE_NO_PAD.encode(&digest(&SHA256, user.as_bytes()).as_ref()[..12]);
        user.is_guest().then(|| Self(digest()))
    }
}
