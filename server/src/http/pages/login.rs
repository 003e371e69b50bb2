use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Router, response::Response};
use serde::Deserialize;

use super::browser::Browser;
use crate::clock::RealTime;
use crate::http::{Result, WebRef, access::USER_COOKIE, extract::Query, tokens::LONGEST_SECONDS};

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
    let claims = web.tokens.users.verify(&link.token).or_else(|problem| {
        web.limits
            .logins
            .take(&web.client_address(&parts))
            .and(Err(problem))
    })?;
    let seconds = (claims.exp as i64 - RealTime::now().timestamp().seconds())
        .clamp(1, LONGEST_SECONDS.into());
    browser.set_cookie(USER_COOKIE, &link.token, seconds);
    Ok(browser.redirect(&link.next))
}

async fn logout(mut browser: Browser, parts: Parts) -> Result<Response> {
    browser.web.refuse_other_sites(&parts)?;
    browser.set_cookie(USER_COOKIE, "", 0);
    Ok(browser.redirect("/"))
}
