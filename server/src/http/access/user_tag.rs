//! A browser has one cookie for all its tabs, so a page may outlive the sign-in that it showed.
//! Its requests therefore name their user, by a tag that is safe in a header and in a logged URL.

use axum::http::StatusCode;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};

use crate::http::{Problem, Result};

pub(super) const HEADER: &str = "daybit-user-tag";

/// No secret: it only tells one user from another.
pub(in crate::http) fn of(user: &UserId) -> String {
    URL_SAFE_NO_PAD.encode(&digest(&SHA256, user.as_bytes()).as_ref()[..12])
}

/// A request with no tag is for whoever its credentials name.
pub(in crate::http) fn require_same_user(tag: Option<&str>, user: &UserId) -> Result<()> {
    if tag.is_some_and(|tag| tag != of(user)) {
        return Err(Problem::new(
            StatusCode::CONFLICT,
            "user_changed",
            "the page was for another user than the one who is now signed in",
        ));
    }
    Ok(())
}
