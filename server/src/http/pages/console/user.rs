//! The console's page for one user.

use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use daybit_app::console::{self, UserPage};
use daybit_shared::{Month, wire::UserId};
use serde::Deserialize;

use super::search::{Search, show_matches};
use super::{session::Console, show};
use crate::config::Scope;
use crate::http::pages::events::{self, Paging};
use crate::http::pages::zone_choices;
use crate::http::{Result, WebRef, extract::Query, streamed::StreamedJson};
use crate::http::{access::SEARCH, tokens::ApiKey};
use crate::users::{Audience, UserView};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/user", get(user))
        .route("/admin/user/export", get(export))
}

#[derive(Deserialize)]
pub(super) struct Lookup {
    pub(super) id: UserId,
}

/// The query parameters that choose what the user's page shows.
#[derive(Deserialize)]
pub(super) struct Viewing {
    /// The last of the months in view. `None` means the current month.
    pub(super) month: Option<Month>,
    /// Present once the operator has chosen to create a user who is not stored yet.
    new: Option<String>,
}

/// Builds a query such as `?id=42`.
pub(super) fn id_query(id: &UserId) -> String {
    let id: String = url::form_urlencoded::byte_serialize(id.as_bytes()).collect();
    format!("?id={id}")
}

/// An unknown id is more often a typo than a new user. So it leads to a search, and the forms
/// appear only when the operator asks for them.
async fn user(
    Console { browser, key }: Console,
    Query(Search { text }): Query<Search>,
    Query(viewing): Query<Viewing>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let Ok(id) = text.parse() else {
        key.require_any(SEARCH)?;
        return show_matches(browser, &text, None).await;
    };
    let view = browser
        .web
        .app
        .users
        .view_in(&id, &browser.rules, None)
        .await?;
    if !view.is_stored() && viewing.new.is_none() {
        key.require_any(SEARCH)?;
        return show_matches(browser, &text, Some(&id)).await;
    }
    let page = user_page(browser.web, key, &view, &viewing, &paging).await?;
    let html = console::user(browser.frame(), page);
    Ok(show(browser, html))
}

pub(super) async fn user_page(
    web: WebRef,
    key: &ApiKey,
    view: &UserView,
    viewing: &Viewing,
    paging: &Paging,
) -> Result<UserPage> {
    let users = &web.app.users;
    let mut query = id_query(view.id());
    if !view.is_stored() {
        query.push_str("&new");
    }
    let zones = if web.app.context.default_rules().user_zones {
        zone_choices(view.moment)
    } else {
        Vec::new()
    };
    Ok(UserPage {
        state: users.state(view, viewing.month, Audience::Program).await?,
        is_stored: view.is_stored(),
        history: users.history_to_show(view).await?,
        rules: view.engine().rules().clone(),
        activity: view.engine().user().account.activity.clone(),
        events: events::list(web, view, paging).await?,
        zones,
        query,
        may_adjust: key.has(Scope::Adjust),
        may_erase: key.has(Scope::Erase),
        repeat_key: None,
        refused: None,
    })
}

async fn export(
    Console { browser, .. }: Console,
    Query(lookup): Query<Lookup>,
) -> Result<impl IntoResponse> {
    let exporter = &browser.web.app.exporter;
    let export = exporter.user(&lookup.id).await?;
    Ok(StreamedJson(exporter.user_json(export)))
}
