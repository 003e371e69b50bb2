//! Signs in to the console with an API key, and out again.
//!
//! The cookie is a token whose subject is a session's id. It is valid only while that session is
//! open.

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::post};
use daybit_app::console;
use daybit_app::pages::{Cause, Flash};
use serde::Deserialize;

use super::show;
use crate::http::pages::browser::Browser;
use crate::http::{Problem, Result, WebRef, extract::Form, headers::cookie, tokens::ApiKey};

const SESSION_COOKIE: &str = "daybit_console";
const SESSION_SECONDS: u32 = 12 * 3600;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/sign-in", post(sign_in))
        .route("/admin/sign-out", post(sign_out))
}

/// A browser that is signed in with a key that may use the route. Any other request gets the
/// sign-in page, or is told which scope its key lacks.
pub(super) struct Console {
    pub(super) browser: Browser,
    pub(super) key: &'static ApiKey,
}

struct Session {
    id: String,
    key: &'static ApiKey,
}

impl FromRequestParts<WebRef> for Console {
    type Rejection = Response;

    async fn from_request_parts(
        parts: &mut Parts,
        web: &WebRef,
    ) -> std::result::Result<Self, Response> {
        web.refuse_other_sites(parts)
            .map_err(Problem::into_response)?;

        let key = key_in_use(web, parts).await;
        let Some(key) = key.map_err(Problem::into_response)? else {
            return Err(ask_for_key(Browser::in_default_track(web, parts), parts));
        };
        key.require_route(parts).map_err(Problem::into_response)?;
        let browser = Browser::of_staff(web, parts).await;
        let browser = browser.map_err(Problem::into_response)?;
        Ok(Self { browser, key })
    }
}

async fn key_in_use(web: WebRef, parts: &Parts) -> Result<Option<&'static ApiKey>> {
    if let Some(session) = session_in_cookie(web, parts)
        && web.app.sessions.is_open(&session.id).await?
    {
        return Ok(Some(session.key));
    }
    Ok(web.key_in_header(&parts.headers))
}

fn session_in_cookie(web: WebRef, parts: &Parts) -> Option<Session> {
    let token = cookie(&parts.headers, SESSION_COOKIE)?;
    web.tokens.api_keys.iter().find_map(|key| {
        let id = key.sessions.verify(&token).ok()?.user.to_string();
        Some(Session { id, key })
    })
}

fn ask_for_key(browser: Browser, parts: &Parts) -> Response {
    let status = if parts.uri.path() == "/admin" {
        StatusCode::OK
    } else {
        StatusCode::UNAUTHORIZED
    };
    let lost_form = (!parts.method.is_safe()).then(|| {
        let problem = Problem::unauthorized("the session has ended");
        problem.because(Cause::SessionEnded).page_error()
    });
    let html = console::sign_in(browser.frame(), &page_asked_for(parts), lost_form.as_ref());
    (status, show(browser, html)).into_response()
}

/// Returns the page to open after signing in. For a form, that is the page which holds it, since
/// each form posts to an action just under its page.
fn page_asked_for(parts: &Parts) -> String {
    let mut path = parts.uri.path();
    if !parts.method.is_safe()
        && let Some((page, _action)) = path.rsplit_once('/')
    {
        path = page;
    }
    match parts.uri.query() {
        Some(query) => format!("{path}?{query}"),
        None => path.into(),
    }
}

#[derive(Deserialize)]
struct SignIn {
    key: String,
    next: Option<String>,
}

async fn sign_in(mut browser: Browser, parts: Parts, Form(form): Form<SignIn>) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    let address = web.client_address(&parts);
    // The limit comes before the key, so that a guesser who is past it learns nothing.
    web.limits.wrong_keys.check(address)?;
    let form = form?;
    let next = form.next.as_deref().unwrap_or("/admin");
    let Some(key) = web.tokens.api_key(form.key.trim()) else {
        web.limits.wrong_keys.count(address);
        let problem = Problem::unauthorized("that is not the API key").because(Cause::WrongKey);
        let html = console::sign_in(browser.frame(), next, Some(&problem.page_error()));
        return Ok((problem.status, show(browser, html)).into_response());
    };
    let lifetime = Duration::from_secs(SESSION_SECONDS.into());
    let session = web.app.sessions.open(lifetime).await?;
    let subject = session.parse().expect("a session's id is short and plain");
    let (token, _expiry) = key.sessions.mint(&subject, SESSION_SECONDS);
    browser.set_cookie(SESSION_COOKIE, &token, lifetime);
    Ok(browser.redirect(next))
}

async fn sign_out(mut browser: Browser, parts: Parts) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    if let Some(session) = session_in_cookie(web, &parts) {
        web.app.sessions.close(&session.id).await?;
    }
    browser.remove_cookie(SESSION_COOKIE);
    browser.announce(Flash::SignedOut);
    Ok(browser.redirect("/admin"))
}
