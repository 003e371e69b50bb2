//! The cookie that keeps an invitation while its reader signs in. The host app is not told of it,
//! since the link is a secret, and since that app need not pass anything back.

use std::time::Duration;

use axum::http::HeaderMap;

use crate::http::headers::cookie;

pub(super) const COOKIE: &str = "daybit_invite";
pub(super) const LIFETIME: Duration = Duration::from_hours(1);

const LONGEST: usize = 64;

/// Whether the text could be an invitation. It is then safe as it is in a cookie and in a query.
pub(super) fn is_well_formed(invite: &str) -> bool {
    (1..=LONGEST).contains(&invite.len()) && invite.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub(super) fn of_request(headers: &HeaderMap) -> Option<String> {
    let invite = cookie(headers, COOKIE)?;
    is_well_formed(&invite).then(|| invite.to_string())
}

/// The page that the invitation's link opens.
pub(super) fn path(invite: &str) -> String {
    format!("/join?invite={invite}")
}
