//! The two ways into a group: making it, and following its link.

use axum::extract::{FromRequestParts, State};
use axum::http::{header, request::Parts};
use axum::response::{IntoResponse, Response};
use daybit_app::pages::{self, Cause, Field, Flash, FormData, FormName, GroupNews, Invitation};
use daybit_shared::GroupId;
use serde::Deserialize;

use super::own_name::OwnName;
use super::{obstacle, path, require_user_groups};
use crate::groups::GroupRow;
use crate::http::extract::{Form, Query};
use crate::http::pages::{form, pending_invite, visitor::Visitor};
use crate::http::{Problem, Result, WebRef};
use crate::support::error::Error;

pub(super) async fn create(mut visitor: Visitor, Form(typed): Form<FormData>) -> Result<Response> {
    require_user_groups(visitor.web())?;
    let typed = typed?;
    match create_group(&visitor, &typed).await {
        Ok(id) => Ok(enter(visitor, &id, GroupNews::Made)),
        Err(problem) => {
            visitor.browser.refuse(FormName::Group, typed, &problem);
            Ok(visitor.browser.redirect_to_part("/groups", "new"))
        }
    }
}

async fn create_group(visitor: &Visitor, typed: &FormData) -> Result<GroupId> {
    let name = typed.get(Field::GroupName).unwrap_or_default();
    let name = form::name(Field::GroupName, name)?;
    let own_name = OwnName::check(visitor, typed).await?;
    visitor.may_write().await?;
    let groups = &visitor.web().app.groups;
    let id = groups.create_for(&visitor.user, &name).await?;
    own_name.save(visitor).await?;
    Ok(id)
}

#[derive(Deserialize)]
pub(super) struct Link {
    #[serde(default)]
    invite: String,
}

pub(super) async fn invitation(
    State(web): State<WebRef>,
    Query(Link { invite }): Query<Link>,
    mut parts: Parts,
) -> Result<Response> {
    require_user_groups(web)?;
    let mut visitor = match Visitor::from_request_parts(&mut parts, &web).await {
        Ok(visitor) => visitor,
        Err(problem)
            if problem.code == "unauthorized" && pending_invite::is_well_formed(&invite) =>
        {
            return Ok(ask_to_sign_in(web, &invite, problem));
        }
        Err(problem) => return Err(problem),
    };
    let group = group_of_link(web, &invite, &parts).await?;
    let groups = &web.app.groups;
    match groups.seen_by(&group.id, &visitor.user).await {
        Ok(_) => return Ok(enter(visitor, &group.id, GroupNews::AlreadyIn)),
        Err(Error::UnknownGroup(_)) => {}
        Err(error) => return Err(error.into()),
    }
    if visitor.user.is_guest() && web.site.sign_in_url.is_some() {
        let browser = &mut visitor.browser;
        browser.set_cookie(pending_invite::COOKIE, &invite, pending_invite::LIFETIME);
    }
    let own_room = groups.require_room_for_one_more(&visitor.user).await;
    let invitation = Invitation {
        token: &invite,
        name: group.name.as_deref(),
        size: group.size,
        obstacle: obstacle(group.require_room_for(1).and(own_room))?,
    };
    let view = visitor.view().await?;
    let html = pages::invitation(visitor.browser.frame_for(&view), &invitation);
    Ok(visitor.browser.show(html))
}

/// It says nothing of the group, not even whether the link works.
fn ask_to_sign_in(web: WebRef, invite: &str, mut problem: Problem) -> Response {
    problem.cause.get_or_insert(Cause::SignInToJoin);
    let cookie = web
        .url
        .cookie(pending_invite::COOKIE, invite, pending_invite::LIFETIME);
    ([(header::SET_COOKIE, cookie)], problem).into_response()
}

/// A wrong link counts as a failed login.
async fn group_of_link(web: WebRef, invite: &str, parts: &Parts) -> Result<GroupRow> {
    let group = web.app.groups.of_invite(invite).await;
    if let Err(Error::UnknownInvite) = group {
        web.limits.bad_links.take(&web.client_address(parts))?;
    }
    Ok(group?)
}

pub(super) async fn join(
    mut visitor: Visitor,
    Query(Link { invite }): Query<Link>,
    parts: Parts,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let web = visitor.web();
    require_user_groups(web)?;
    let typed = typed?;
    group_of_link(web, &invite, &parts).await?;
    match join_group(&visitor, &invite, &typed).await {
        Ok(id) => {
            visitor.browser.remove_cookie(pending_invite::COOKIE);
            Ok(enter(visitor, &id, GroupNews::Joined))
        }
        Err(problem) => {
            visitor.browser.refuse(FormName::Group, typed, &problem);
            let question = pending_invite::path(&invite);
            Ok(visitor.browser.redirect_in_track(&question))
        }
    }
}

async fn join_group(visitor: &Visitor, invite: &str, typed: &FormData) -> Result<GroupId> {
    let own_name = OwnName::check(visitor, typed).await?;
    visitor.may_write().await?;
    let id = visitor.web().app.groups.join(&visitor.user, invite).await?;
    own_name.save(visitor).await?;
    Ok(id)
}

fn enter(mut visitor: Visitor, id: &GroupId, news: GroupNews) -> Response {
    visitor.browser.announce(Flash::Group(news));
    visitor.browser.redirect_in_track(&path(id))
}
