//! The page that finds a user from part of an id or a name.

use axum::{Router, response::Response, routing::get};
use daybit_app::console::{self, Match, SearchPage};
use daybit_shared::wire::UserId;
use serde::Deserialize;

use super::{session::Console, show, user::id_query};
use crate::http::pages::browser::Browser;
use crate::http::{Result, WebRef, extract::Query};

const MOST_MATCHES: usize = 20;

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/admin/search", get(search))
}

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(rename = "id")]
    pub(super) text: String,
}

async fn search(
    Console { browser, .. }: Console,
    Query(search): Query<Search>,
) -> Result<Response> {
    show_matches(browser, &search.text, None).await
}

/// Shows the search results. `unseen` is the text as an id, if it was looked up as one and no such
/// user is stored.
pub(super) async fn show_matches(
    browser: Browser,
    text: &str,
    unseen: Option<&UserId>,
) -> Result<Response> {
    let directory = &browser.web.app.directory;
    let found = directory.search(text, MOST_MATCHES as u32 + 1).await?;
    let has_more = found.len() > MOST_MATCHES;
    let matches = found.into_iter().take(MOST_MATCHES).map(|state| Match {
        query: id_query(&state.user),
        state,
    });
    let page = SearchPage {
        text,
        matches: matches.collect(),
        has_more,
        new_user_query: unseen.map(|id| format!("{}&new", id_query(id))),
    };
    let html = console::search(browser.frame(), page);
    Ok(show(browser, html))
}
