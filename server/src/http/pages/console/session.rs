//! Signs in to the console with an API key, and out again.
//!
//! The cookie is a token whose subject is a session's id. It is valid only while that session is
//! open.

use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::{StatusCode, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::post};
use daybit_app::console::{self, SignInPage};
use daybit_app::pages::{Cause, Flash, FormData, PageError};

use super::draft::FormDraft;
use super::show;
use crate::config::Scope;
use crate::http::pages::browser::Browser;
use crate::http::pages::flash;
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
        match Self::signed_in(web, parts).await {
            Ok(Some(console)) => Ok(console),
            Ok(None) => Err(ask_for_key(Browser::in_default_track(web, parts), parts)),
            Err(problem) => Err(problem.into_response()),
        }
    }
}

impl Console {
    /// `None` if the request has no key and no open session.
    pub(super) async fn signed_in(web: WebRef, parts: &mut Parts) -> Result<Option<Self>> {
        web.refuse_other_sites(parts)?;
        let Some(key) = key_in_use(web, parts).await? else {
            return Ok(None);
        };
        key.require_route(parts)?;
        let browser = Browser::of_staff(web, parts, key).await?;
        Ok(Some(Self { browser, key }))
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

fn ask_for_key(mut browser: Browser, parts: &Parts) -> Response {
    if !parts.method.is_safe() {
        // Each such form posts to an action just under its page.
        let (page, _action) = parts.uri.path().rsplit_once('/').unwrap_or_default();
        browser.announce(Flash::Failed(session_ended()));
        return browser.redirect(&with_query(page, parts));
    }
    let status = if parts.uri.path() == "/admin" {
        StatusCode::OK
    } else {
        StatusCode::UNAUTHORIZED
    };
    let page = SignInPage {
        next: &with_query(parts.uri.path(), parts),
        work: None,
        page_error: None,
    };
    show_sign_in(browser, status, &page)
}

fn show_sign_in(browser: Browser, status: StatusCode, page: &SignInPage<'_>) -> Response {
    let html = console::sign_in(browser.frame(), page);
    (status, show(browser, html)).into_response()
}

/// Asks for a key, and keeps the form that was sent for after the sign-in.
pub(super) fn ask_for_key_to_go_on(web: WebRef, parts: &Parts, mut form: FormData) -> Response {
    let mut browser = Browser::in_default_track(web, parts);
    browser.switch_language(&mut form);
    let page = SignInPage {
        next: &with_query(parts.uri.path(), parts),
        work: Some(&flash::encode(&form)),
        page_error: Some(session_ended()),
    };
    show_sign_in(browser, StatusCode::UNAUTHORIZED, &page)
}

fn session_ended() -> PageError {
    let problem = Problem::unauthorized("the session has ended");
    problem.because(Cause::SessionEnded).page_error()
}

fn with_query(path: &str, parts: &Parts) -> String {
    match parts.uri.query() {
        Some(query) => format!("{path}?{query}"),
        None => path.into(),
    }
}

async fn sign_in(
    mut browser: Browser,
    parts: Parts,
    Form(form): Form<FormData>,
) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    let address = web.client_address(&parts);
    // The limit comes before the key, so that a guesser who is past it learns nothing.
    web.limits.wrong_keys.check(address)?;
    let mut form = form?;
    let switches_language = browser.switch_language(&mut form);
    let mut page = SignInPage {
        next: form.named("next").unwrap_or("/admin"),
        work: form.named("work"),
        page_error: None,
    };
    if switches_language {
        return Ok(show_sign_in(browser, StatusCode::OK, &page));
    }
    let Some(key) = web
        .tokens
        .api_key(form.named("key").unwrap_or_default().trim())
    else {
        web.limits.wrong_keys.count(address);
        let problem = Problem::unauthorized("that is not the API key").because(Cause::WrongKey);
        page.page_error = Some(problem.page_error());
        return Ok(show_sign_in(browser, problem.status, &page));
    };

    if page.work.is_some() && !key.has(Scope::Rules) {
        let problem = Problem::forbidden("this key cannot change rules");
        page.page_error = Some(problem.because(Cause::KeyCannotGoOn).page_error());
        return Ok(show_sign_in(browser, StatusCode::FORBIDDEN, &page));
    }

    let next = match page.work.and_then(flash::decode) {
        Some(form) => {
            FormDraft {
                form,
                wants_preview: true,
            }
            .keep(web, page.next)
            .await?
        }
        None => page.next.into(),
    };
    let lifetime = Duration::from_secs(SESSION_SECONDS.into());
    let session = web.app.sessions.open(lifetime).await?;
    let subject = session.parse().expect("a session's id is short and plain");
    let (token, _expiry) = key.sessions.mint(&subject, SESSION_SECONDS);
    browser.set_cookie(SESSION_COOKIE, &token, lifetime);
    Ok(browser.redirect(&next))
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
