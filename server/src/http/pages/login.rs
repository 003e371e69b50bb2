//! Login links, which turn a token into a cookie.

use std::time::Duration;

use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Router, response::Response};
use daybit_app::pages::Cause;
use daybit_shared::Timestamp;
use serde::Deserialize;

use super::browser::{Browser, LONGEST_COOKIE};
use crate::clock::RealTime;
use crate::http::{Result, WebRef, access::USER_COOKIE, extract::Query};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/login", get(login))
        .route("/logout", post(logout))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    token: String,
    next: String,
}

async fn login(mut browser: Browser, Query(link): Query<Link>, parts: Parts) -> Result<Response> {
    let web = browser.web;
    let claims = match web.tokens.users.verify(&link.token) {
        Ok(claims) => claims,
        Err(problem) => {
            web.limits.logins.take(&web.client_address(&parts))?;
            return Err(problem.because(Cause::BadLink));
        }
    };
    let expiry = Timestamp::from_seconds(claims.exp as i64);
    browser.set_cookie(USER_COOKIE, &link.token, cookie_lifetime(expiry));
    Ok(browser.redirect(&link.next))
}

/// As long as the token has left, but at least a second: no time at all would remove the cookie.
fn cookie_lifetime(expiry: Timestamp) -> Duration {
    let seconds_left = expiry.seconds_since(RealTime::now().timestamp());
    Duration::from_secs(seconds_left.max(1).cast_unsigned()).min(LONGEST_COOKIE)
}

async fn logout(mut browser: Browser, parts: Parts) -> Result<Response> {
    browser.web.refuse_other_sites(&parts)?;
    browser.remove_cookie(USER_COOKIE);
    Ok(browser.redirect("/"))
}
