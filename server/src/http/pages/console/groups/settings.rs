//! Makes, changes and deletes a group.

use axum::response::Response;
use axum::{Router, routing::post};
use daybit_app::console;
use daybit_app::pages::{Cause, Field, Flash, FormData, FormName};
use daybit_shared::GroupId;
use daybit_shared::wire::GroupChange;

use super::{GroupQuery, explain, typed_id};
use crate::http::extract::{Form, Query};
use crate::http::pages::console::{session::Console, uninterrupted};
use crate::http::pages::form::{self, bad_field};
use crate::http::{Result, WebRef};
use crate::support::error::Error;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/groups/create", post(submit_new))
        .route("/admin/group/save", post(submit_settings))
        .route("/admin/group/delete", post(delete))
}

async fn submit_new(
    Console { mut browser, .. }: Console,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    match create(browser.web, &typed).await {
        Ok(id) => {
            browser.announce(Flash::GroupSaved);
            Ok(browser.redirect(&console::group_path(&id, None)))
        }
        Err(problem) => {
            browser.refuse(FormName::GroupSettings, typed, &problem);
            Ok(browser.redirect("/admin/groups"))
        }
    }
}

async fn create(web: WebRef, typed: &FormData) -> Result<GroupId> {
    let id = typed_id(typed)?;
    let change = typed_change(typed)?;
    let groups = &web.app.groups;
    match groups.get(&id).await {
        Ok(_) => return Err(bad_field(Field::GroupId, Cause::GroupExists)),
        Err(Error::UnknownGroup(_)) => {}
        Err(error) => return Err(error.into()),
    }
    groups.put(&id, &change).await?;
    Ok(id)
}

async fn submit_settings(
    Console { mut browser, .. }: Console,
    Query(query): Query<GroupQuery>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    let groups = &browser.web.app.groups;
    // Saving would bring back a group that has been deleted since the page was opened.
    let group = groups.get(&query.id).await.map_err(explain)?;
    match typed_change(&typed) {
        Ok(mut change) => {
            // A user's group is always visible, so its form has no such box.
            change.visible = change.visible.filter(|_| group.owner.is_none());
            groups.put(&query.id, &change).await?;
            browser.announce(Flash::GroupSaved);
        }
        Err(problem) => browser.refuse(FormName::GroupSettings, typed, &problem),
    }
    Ok(browser.redirect_in_track(&query.path()))
}

fn typed_change(typed: &FormData) -> Result<GroupChange> {
    let name = typed.get(Field::GroupName).unwrap_or_default();
    Ok(GroupChange {
        name: Some(form::text(Field::GroupName, name)?),
        visible: Some(typed.named("visible").is_some()),
    })
}

async fn delete(
    Console { mut browser, .. }: Console,
    Query(query): Query<GroupQuery>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    form::require_tick(&typed?)?;
    let groups = &browser.web.app.groups;
    uninterrupted(async move { groups.delete(&query.id).await }).await?;
    browser.announce(Flash::GroupDeleted);
    Ok(browser.redirect("/admin/groups"))
}
