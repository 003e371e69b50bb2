//! Pages and their forms. These handlers gather the facts; `daybit_app` turns them into HTML.

mod browser;
mod calendar;
mod console;
mod login;
pub(super) mod preferences;
mod records;
mod settings;
mod visitor;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::{Html, IntoResponse, Response};
use daybit_app::pages::{self, Frame, Preferences};
use serde::Deserialize;

use super::{Problem, WebRef};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .merge(calendar::routes())
        .merge(records::routes())
        .merge(settings::routes())
        .merge(login::routes())
        .merge(console::routes())
}

/// The tick beside a button that cannot be undone.
#[derive(Deserialize)]
struct Sure {
    #[serde(rename = "sure")]
    _ticked: String,
}

/// The content security policy, which lets only `framers` and the site itself frame a page.
pub(super) fn policy(framers: &[String]) -> String {
    let mut policy = String::from(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self' data:; connect-src 'self'; manifest-src 'self'; form-action 'self'; \
         base-uri 'none'; frame-ancestors 'self'",
    );
    for origin in framers {
        policy.push(' ');
        policy.push_str(origin);
    }
    policy
}

fn page(web: WebRef, html: String) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, web.page_policy.clone()),
        // A login link has a token in it.
        (
            header::REFERRER_POLICY,
            HeaderValue::from_static("same-origin"),
        ),
    ];
    (headers, Html(html)).into_response()
}

/// Swaps a problem document for a page, keeping its status and other headers.
pub(super) fn show_problem(
    web: WebRef,
    preferences: Preferences,
    problem: &Problem,
    response: &mut Response,
) {
    let frame = Frame {
        site: &web.site,
        preferences,
        here: "?",
    };
    let html = pages::problem(frame, &problem.document());
    let (parts, body) = page(web, html).into_parts();
    response.headers_mut().remove(header::CONTENT_LENGTH);
    response.headers_mut().extend(parts.headers);
    *response.body_mut() = body;
}
