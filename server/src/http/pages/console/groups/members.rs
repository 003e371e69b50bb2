//! Adds a user to a group and takes one out, on the group's page or on the user's.

use axum::response::Response;
use axum::{Router, routing::post};
use daybit_app::pages::{Cause, Field, Flash, FormData, FormName};
use daybit_shared::GroupId;
use daybit_shared::wire::UserId;

use super::{GroupQuery, explain, group_to_join, typed_id};
use crate::http::extract::{Form, Query};
use crate::http::pages::console::{session::Console, tools::required};
use crate::http::pages::form::{self, bad_field};
use crate::http::{Result, WebRef};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/group/add", post(submit_new))
        .route("/admin/group/remove", post(submit_removal))
}

async fn submit_new(
    Console { mut browser, .. }: Console,
    Query(query): Query<GroupQuery>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    match add_typed_user(browser.web, &query.id, &typed).await {
        Ok(flash) => browser.announce(flash),
        Err(problem) => browser.refuse(FormName::NewMember, typed, &problem),
    }
    Ok(browser.redirect_in_track(&query.path()))
}

/// An unknown id is more often a typo than someone who has yet to check in.
async fn add_typed_user(web: WebRef, group: &GroupId, typed: &FormData) -> Result<Flash> {
    let text = required(typed, Field::Member)?;
    let user: UserId = form::parse(Field::Member, text, Cause::NotAUserId)?;
    let is_meant = typed.named("unstored") == Some(&user);
    if !is_meant && !web.app.users.view(&user).await?.is_stored() {
        return Err(bad_field(Field::Member, Cause::NotStoredYet));
    }
    add(web, group, &user).await
}

async fn submit_removal(
    Console { mut browser, .. }: Console,
    Query(query): Query<GroupQuery>,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let user = form::hidden(&typed?, Field::Member.name())?;
    let flash = remove(browser.web, &query.id, &user).await?;
    browser.announce(flash);
    // A group that a user made ends with its last member.
    match browser.web.app.groups.get(&query.id).await {
        Ok(_) => Ok(browser.redirect_in_track(&query.path())),
        Err(_) => Ok(browser.redirect("/admin/groups")),
    }
}

pub(in crate::http::pages::console) async fn join(
    web: WebRef,
    user: &UserId,
    typed: &FormData,
) -> Result<Flash> {
    add(web, &group_to_join(web, typed).await?, user).await
}

pub(in crate::http::pages::console) async fn leave(
    web: WebRef,
    user: &UserId,
    typed: &FormData,
) -> Result<Flash> {
    remove(web, &typed_id(typed)?, user).await
}

async fn add(web: WebRef, group: &GroupId, user: &UserId) -> Result<Flash> {
    let adding = web.app.groups.add(group, std::slice::from_ref(user));
    adding.await.map_err(explain)?;
    Ok(Flash::MemberAdded(user.clone()))
}

async fn remove(web: WebRef, group: &GroupId, user: &UserId) -> Result<Flash> {
    web.app.groups.remove(group, user).await.map_err(explain)?;
    Ok(Flash::MemberRemoved(user.clone()))
}
