//! The list of groups, one group with its members, and the forms that change them.

mod members;
mod settings;

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, AdminGroupPage};
use daybit_app::pages::{Cause, Field, FormData};
use daybit_shared::GroupId;
use daybit_shared::wire::{GroupSummary, UserId};
use serde::Deserialize;

pub(super) use self::members::{join, leave};
use super::tools::required;
use super::{session::Console, show};
use crate::http::pages::browser::Browser;
use crate::http::pages::form::{self, bad_field};
use crate::http::{Problem, Result, WebRef, extract::Query};
use crate::support::error::Error;

pub(super) const ROWS_PER_PAGE: u32 = 50;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/groups", get(list))
        .route("/admin/group", get(group))
        .merge(settings::routes())
        .merge(members::routes())
}

#[derive(Deserialize)]
struct ListQuery {
    after: Option<GroupId>,
}

/// Names a group, and a page of its members.
#[derive(Deserialize)]
struct GroupQuery {
    id: GroupId,
    after: Option<UserId>,
}

impl GroupQuery {
    fn path(&self) -> String {
        console::group_path(&self.id, self.after.as_deref())
    }
}

async fn list(
    Console { browser, .. }: Console,
    Query(ListQuery { after }): Query<ListQuery>,
) -> Result<Response> {
    let groups = &browser.web.app.groups;
    let page = groups.list(after.as_ref(), ROWS_PER_PAGE).await?;
    let html = console::groups(browser.frame(), &page, after.as_ref());
    Ok(show(browser, html))
}

async fn group(
    Console { browser, .. }: Console,
    Query(GroupQuery { id, after }): Query<GroupQuery>,
) -> Result<Response> {
    let progress = &browser.web.app.group_progress;
    let reading = progress.for_operator(&id, &browser.rules, after.as_ref(), ROWS_PER_PAGE);
    let page = AdminGroupPage {
        group: reading.await.map_err(explain)?,
        after,
    };
    let html = console::group(browser.frame(), &page);
    Ok(show(browser, html))
}

/// Staff see every group, so they are told more than a user is.
fn explain(error: Error) -> Problem {
    match error {
        Error::UnknownGroup(_) => Problem::from(error).because(Cause::NoSuchGroup),
        _ => error.into(),
    }
}

fn typed_id(typed: &FormData) -> Result<GroupId> {
    let text = required(typed, Field::GroupId)?;
    form::parse(Field::GroupId, text, Cause::NotAGroupId)
}

/// Reads the id of a group that has to exist, and to have room for one more.
pub(super) async fn group_to_join(web: WebRef, typed: &FormData) -> Result<GroupId> {
    let group = match web.app.groups.get(&typed_id(typed)?).await {
        Err(Error::UnknownGroup(_)) => return Err(bad_field(Field::GroupId, Cause::NoSuchGroup)),
        found => found?,
    };
    group.require_room_for(1)?;
    Ok(group.id)
}

/// The groups to suggest where one is typed. Users' own are left out, since staff seldom mean those.
pub(super) async fn suggestions(browser: &Browser) -> Result<Vec<GroupSummary>> {
    if !browser.frame().may_open("/admin/groups") {
        return Ok(Vec::new());
    }
    let page = browser.web.app.groups.list(None, ROWS_PER_PAGE).await?;
    let groups = page.groups.into_iter();
    Ok(groups.filter(|group| group.owner.is_none()).collect())
}
