//! Shows a link that signs a user in, and withdraws all of their links.
//!
//! A link is a signed token and is stored nowhere, so each view of the page makes a new one.

use axum::Router;
use axum::response::Response;
use axum::routing::{get, post};
use daybit_app::console::{self, SignInLinkPage};
use daybit_app::pages::{Cause, Flash, FormData};
use daybit_shared::wire::UserId;
use daybit_shared::{GroupId, Timestamp};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;

use super::user::{Lookup, id_query, user_path};
use super::{session::Console, show};
use crate::config::Scope;
use crate::http::extract::{Form, Query};
use crate::http::pages::form;
use crate::http::tokens::{ApiKey, LONGEST_SECONDS};
use crate::http::{Problem, Result, WebRef};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/link", get(open))
        .route("/admin/link/withdraw", post(withdraw))
}

/// The group into which people are being invited, one after another.
#[derive(Deserialize)]
pub(super) struct Destination {
    pub(super) group: Option<GroupId>,
}

pub(super) fn link_path(user: &UserId, group: Option<&GroupId>) -> String {
    let mut path = format!("/admin/link{}", id_query(user));
    path.extend(group.map(|group| format!("&group={group}")));
    path
}

async fn open(
    Console { browser, key }: Console,
    Query(Lookup { id }): Query<Lookup>,
    Query(Destination { group }): Query<Destination>,
) -> Result<Response> {
    require_scope_for(key, &id)?;
    let web = browser.web;
    let view = web.app.users.view(&id).await?;
    // A link would bring back a user who has been erased.
    if !view.is_stored() {
        return Err(Problem::not_found().because(Cause::UserGone));
    }
    // A browser stays signed in until its link expires, and the person may have no other way in.
    let (token, expires) = web.tokens.users.mint(&id, LONGEST_SECONDS);
    let link = web.url.login(&token);
    let page = SignInLinkPage {
        user: &id,
        name: view.name(),
        query: id_query(&id),
        qr_code: qr_code(&link),
        link,
        expires_on: view.day_at(Timestamp::from_seconds(expires).to_date_time()),
        is_local: web.url.is_loopback(),
        group,
    };
    let html = console::sign_in_link(browser.frame(), page);
    Ok(show(browser, html))
}

/// An `<svg>` element. `None` if the link is too long for a QR code.
fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    let document = code.render::<svg::Color<'_>>().build();
    // The XML declaration has no place inside a page.
    Some(document[document.find("<svg")?..].into())
}

async fn withdraw(
    Console { mut browser, key }: Console,
    Query(Lookup { id }): Query<Lookup>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    require_scope_for(key, &id)?;
    form::require_tick(&typed?)?;
    browser.web.app.eraser.end_tokens(&id).await?;
    browser.announce(Flash::LinksWithdrawn);
    let path = if browser.frame().may_open("/admin/user") {
        &user_path(&id)
    } else {
        "/admin/invite"
    };
    Ok(browser.redirect(path))
}

/// A guest's link can erase them, and without their cookie they have no way back to their streak.
fn require_scope_for(key: &ApiKey, user: &UserId) -> Result<()> {
    if user.is_guest() {
        key.require_any(&[Scope::Erase])?;
    }
    Ok(())
}
