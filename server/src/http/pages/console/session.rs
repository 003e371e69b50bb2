//! Signing in to the console with the API key, and out again.

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::post};
use daybit_app::{console, pages::Cause};
use serde::Deserialize;

use super::show;
use crate::http::pages::browser::Browser;
use crate::http::{Problem, Result, WebRef, access::Caller, extract::Form, headers::cookie};

const SESSION_COOKIE: &str = "daybit_console";
const SESSION_SECONDS: u32 = 12 * 3600;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/sign-in", post(sign_in))
        .route("/admin/sign-out", post(sign_out))
}

/// A browser that is signed in. Any other gets the sign-in page.
pub(super) struct Console(pub(super) Browser);

impl FromRequestParts<WebRef> for Console {
    type Rejection = Response;

    async fn from_request_parts(
        parts: &mut Parts,
        web: &WebRef,
    ) -> std::result::Result<Self, Response> {
        web.refuse_other_sites(parts)
            .map_err(Problem::into_response)?;
        let browser = Browser::from_request_parts(parts, web)
            .await
            .map_err(Problem::into_response)?;
        if is_signed_in(web, parts) {
            return Ok(Self(browser));
        }
        let status = if parts.uri.path() == "/admin" {
            StatusCode::OK
        } else {
            StatusCode::UNAUTHORIZED
        };
        let html = console::sign_in(browser.frame(), None);
        Err((status, show(browser, html)).into_response())
    }
}

fn is_signed_in(web: WebRef, parts: &Parts) -> bool {
    let has_session = cookie(&parts.headers, SESSION_COOKIE)
        .is_some_and(|session| web.tokens.console.verify(&session).is_ok());
    has_session || matches!(web.caller(parts), Ok(Some(Caller::Operator)))
}

#[derive(Deserialize)]
struct SignIn {
    key: String,
}

async fn sign_in(mut browser: Browser, parts: Parts, Form(form): Form<SignIn>) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    // Counted before the key is looked at, so that a guesser past the limit learns nothing.
    web.limits.logins.take(&web.client_address(&parts))?;
    if !web.tokens.is_api_key(form?.key.trim()) {
        let problem = Problem::unauthorized("that is not the API key").because(Cause::WrongKey);
        let html = console::sign_in(browser.frame(), Some(&problem.trouble()));
        return Ok((problem.status, show(browser, html)).into_response());
    }
    let operator = "operator".parse().expect("it is a valid id");
    let (session, _expiry) = web.tokens.console.mint(&operator, SESSION_SECONDS);
    let lifetime = Duration::from_secs(SESSION_SECONDS.into());
    browser.set_cookie(SESSION_COOKIE, &session, lifetime);
    Ok(browser.redirect("/admin"))
}

async fn sign_out(Console(mut browser): Console) -> Response {
    browser.remove_cookie(SESSION_COOKIE);
    browser.redirect("/admin")
}
