//! The console's page for one user.

use std::collections::HashMap;

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, Undoable, UserGroups, UserPage};
use daybit_app::pages::{EventList, FormName, Tool};
use daybit_shared::{DayRange, GroupId, Month, wire::UserId};
use serde::Deserialize;

use super::adjustment::repeat_key;
use super::groups;
use super::search::{Search, show_matches};
use super::{session::Console, show};
use crate::groups::SeenBy;
use crate::http::pages::browser::Browser;
use crate::http::pages::download_user;
use crate::http::pages::events::{self, Paging};
use crate::http::pages::zone_choices;
use crate::http::{Result, WebRef, extract::Query};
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
    /// The last group on the previous page of the user's groups.
    groups_after: Option<GroupId>,
}

impl Viewing {
    pub(super) fn is_of_new_user(&self) -> bool {
        self.new.is_some()
    }
}

/// Builds a query such as `?id=42`.
pub(super) fn id_query(id: &UserId) -> String {
    let id: String = url::form_urlencoded::byte_serialize(id.as_bytes()).collect();
    format!("?id={id}")
}

/// Builds a query such as `?id=42&from=7`.
pub(super) fn id_query_with(id: &UserId, name: &str, value: &str) -> String {
    let value: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
    format!("{}&{name}={value}", id_query(id))
}

pub(super) fn user_path(id: &UserId) -> String {
    format!("/admin/user{}", id_query(id))
}

/// An unknown id is more often a typo than a new user. So it leads to a search, and the forms
/// appear only when the operator asks for them.
async fn user(
    Console { browser, .. }: Console,
    Query(search): Query<Search>,
    Query(viewing): Query<Viewing>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let Ok(id) = search.text.parse() else {
        return show_matches(browser, &search, None).await;
    };
    let view = browser
        .web
        .app
        .users
        .view_in(&id, &browser.rules, None)
        .await?;
    if !view.is_stored() && !viewing.is_of_new_user() {
        return show_matches(browser, &search, Some(&id)).await;
    }
    let page = user_page(&browser, &view, &viewing, &paging).await?;
    let html = console::user(browser.frame(), page);
    Ok(show(browser, html))
}

async fn user_page(
    browser: &Browser,
    view: &UserView,
    viewing: &Viewing,
    paging: &Paging,
) -> Result<UserPage> {
    let web = browser.web;
    let users = &web.app.users;
    let refused = browser.frame().refused(FormName::Tool(Tool::Adjust));
    let mut query = id_query(view.id());
    if !view.is_stored() {
        query.push_str("&new");
    }
    let zones = if web.app.context.default_rules().user_zones {
        zone_choices(view.moment)
    } else {
        Vec::new()
    };
    let history = users.history_to_show(view).await?;
    let today = view.engine().today();
    let missed = history.last_break(today).map_or(today, |end| end.missed);
    let events = events::list(web, view, None, paging).await?;
    Ok(UserPage {
        state: users.state(view, viewing.month, Audience::Program).await?,
        is_stored: view.is_stored(),
        history,
        rules: view.engine().rules().clone(),
        amounts_of_missed_day: users
            .amounts(
                view,
                DayRange {
                    from: missed,
                    to: missed,
                },
            )
            .await?,
        undoable: undoable_writes(web, view.id(), &events).await?,
        events,
        codes: web.app.shop.codes_of(view.id(), None).await?,
        groups: groups_of(browser, view.id(), viewing).await?,
        zones,
        query,
        repeat_key: refused.and_then(|refused| repeat_key(&refused.typed, browser.rules.track)),
    })
}

/// `None` if the key may not see groups.
async fn groups_of(
    browser: &Browser,
    user: &UserId,
    viewing: &Viewing,
) -> Result<Option<UserGroups>> {
    if !browser.frame().may_open("/admin/group") {
        return Ok(None);
    }
    let after = viewing.groups_after.as_ref();
    let all = &browser.web.app.groups;
    let listing = all.of_user(user, SeenBy::Operator, after, groups::ROWS_PER_PAGE);
    Ok(Some(UserGroups {
        joined: listing.await?,
        suggestions: groups::suggestions(browser).await?,
    }))
}

async fn undoable_writes(
    web: WebRef,
    user: &UserId,
    list: &EventList,
) -> Result<HashMap<String, Undoable>> {
    let events = list.events.iter().map(|dated| &dated.event);
    let writes = events.filter(|event| event.details.can_be_undone());
    let Some(earliest) = writes.clone().map(|write| write.at).min() else {
        return Ok(HashMap::new());
    };
    // An undo comes after its write, so it may be on a newer page of the ledger.
    let undone = web.app.ledger.undone_since(user, earliest.into()).await?;
    let undoable = |id: &str| {
        if undone.contains(id) {
            return Undoable::UndoneAlready;
        }
        let query = id_query_with(user, "event", id);
        Undoable::With { query }
    };
    Ok(HashMap::from_iter(
        writes.map(|write| (write.id.clone(), undoable(&write.id))),
    ))
}

async fn export(
    Console { browser, .. }: Console,
    Query(lookup): Query<Lookup>,
) -> Result<Response> {
    download_user(browser.web, &lookup.id, SeenBy::Operator, "user.json").await
}
