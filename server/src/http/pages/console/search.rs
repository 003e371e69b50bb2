//! The page that finds a user from part of an id or a name.

use axum::{Router, response::Response, routing::get};
use daybit_app::console::{self, Match, SearchPage};
use daybit_shared::wire::{State, UserId};
use serde::Deserialize;

use super::{session::Console, show, user::id_query};
use crate::http::pages::browser::Browser;
use crate::http::{Result, WebRef, extract::Query};

const MATCHES_PER_PAGE: u32 = 20;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/admin/search", get(search))
}

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(rename = "id")]
    pub(super) text: String,
    /// How many matches come before this page.
    #[serde(default)]
    skip: u32,
}

async fn search(
    Console { browser, .. }: Console,
    Query(search): Query<Search>,
) -> Result<Response> {
    show_matches(browser, &search, None).await
}

/// Shows the search results. `unseen` is the text as an id, if it was looked up as one and no such
/// user is stored.
pub(super) async fn show_matches(
    browser: Browser,
    Search { text, skip }: &Search,
    unseen: Option<&UserId>,
) -> Result<Response> {
    let mut found = None;
    if browser.frame().may_open("/admin/search") {
        found = Some(
            browser
                .web
                .app
                .directory
                .search(text, *skip, MATCHES_PER_PAGE)
                .await?,
        );
    }
    let typed: String = url::form_urlencoded::byte_serialize(text.as_bytes()).collect();
    let query_from = |skip: u32| format!("?id={typed}&skip={skip}");
    let has_more = found.as_ref().is_some_and(|found| found.has_more);
    let to_match = |state: State| Match {
        query: id_query(&state.user),
        state,
    };
    let page = SearchPage {
        text,
        matches: found.map(|found| found.states.into_iter().map(to_match).collect()),
        previous_query: (*skip > 0).then(|| query_from(skip.saturating_sub(MATCHES_PER_PAGE))),
        next_query: has_more.then(|| query_from(skip.saturating_add(MATCHES_PER_PAGE))),
        new_user_query: unseen.map(|id| format!("{}&new", id_query(id))),
    };
    let html = console::search(browser.frame(), page);
    Ok(show(browser, html))
}
