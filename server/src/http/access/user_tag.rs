//! Stops a stale page from writing as another user.
//!
//! All tabs of a browser share one cookie, so a page may outlive the sign-in that it showed. Its
//! requests therefore carry a tag, which is a digest of its user's id. A request with no tag is for
//! whoever is signed in.

use axum::http::{HeaderMap, StatusCode, Uri};
use daybit_app::pages::UserTag;
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};

use crate::http::{Problem, Result, headers::text_header};

pub(in crate::http) fn of(user: &UserId) -> UserTag {
    let digest = digest(&SHA256, user.as_bytes());
    let start = digest
        .as_ref()
        .first_chunk()
        .expect("a digest has 32 bytes");
    UserTag(u64::from_be_bytes(*start))
}

/// Checks the tag of a request from the calendar's script.
pub(super) fn require_in_header(headers: &HeaderMap, user: &UserId) -> Result<()> {
    require_same_user(text_header(headers, "daybit-user-tag"), user)
}

/// Checks the tag of a plain form.
pub(in crate::http) fn require_in_query(uri: &Uri, user: &UserId) -> Result<()> {
    let mut fields = uri.query().unwrap_or_default().split('&');
    require_same_user(
        fields.find_map(|field| field.strip_prefix("user_tag=")),
        user,
    )
}

fn require_same_user(tag: Option<&str>, user: &UserId) -> Result<()> {
    if tag.is_some_and(|tag| tag != of(user).to_string()) {
        return Err(Problem::new(
            StatusCode::CONFLICT,
            "user_changed",
            "the page was for another user than the one who is now signed in",
        ));
    }
    Ok(())
}
