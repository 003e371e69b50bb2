//! The pages that change nothing: the list, a group, and the questions before someone goes.

use axum::response::Response;
use daybit_app::pages::{self, Cause, GroupPage, Role};
use daybit_shared::GroupId;
use serde::Deserialize;

use super::{GroupRequest, obstacle};
use crate::groups::GroupRow;
use crate::http::extract::Query;
use crate::http::pages::{leaderboard, pending_invite, visitor::Visitor};
use crate::http::{Problem, Result};
use crate::support::error::Error;

#[derive(Deserialize)]
pub(super) struct Paging {
    after: Option<GroupId>,
}

#[derive(Deserialize)]
pub(super) struct ChosenMember {
    pub(super) member: String,
}

pub(super) async fn list(visitor: Visitor, Query(paging): Query<Paging>) -> Result<Response> {
    let app = &visitor.web().app;
    let rules = &visitor.browser.rules;
    let view = visitor.view().await?;
    let progress = &app.group_progress;
    let listing = progress.all_for_member(&visitor.user, rules, paging.after.as_ref());
    let groups = listing.await?;
    let obstacle = obstacle(app.groups.require_room_for_one_more(&visitor.user).await)?;
    let frame = visitor.browser.frame_for(&view);
    let html = pages::group_list(frame, view.engine().today(), &groups, obstacle);
    Ok(visitor.browser.show(html))
}

pub(super) async fn group(request: GroupRequest) -> Result<Response> {
    let row = request.row().await?;
    let visitor = &request.visitor;
    let view = visitor.view().await?;
    let page = GroupPage {
        group: &request.progress(&view).await?,
        role: role(visitor, &row),
        week: leaderboard::week_of_group(visitor, &view, row).await?,
    };
    let html = pages::group(visitor.browser.frame_for(&view), view.engine(), &page);
    Ok(request.visitor.browser.show(html))
}

fn role(visitor: &Visitor, group: &GroupRow) -> Role {
    let link_of = |invite| visitor.web().url.absolute(&pending_invite::path(invite));
    match &group.owner {
        None => Role::Enrolled,
        Some(owner) if *owner == visitor.user => Role::Owner {
            link: group.invite.as_deref().map(link_of),
        },
        Some(_) => Role::Member,
    }
}

pub(super) async fn leaving(request: GroupRequest) -> Result<Response> {
    let Some(owner) = request.row().await?.owner else {
        return Err(Problem::forbidden("an API key made this group").because(Cause::CannotLeave));
    };
    let visitor = &request.visitor;
    let view = visitor.view().await?;
    let group = request.progress(&view).await?;
    let frame = visitor.browser.frame_for(&view);
    let html = pages::ask_before_leaving(frame, &group, owner == visitor.user);
    Ok(request.visitor.browser.show(html))
}

pub(super) async fn removal(
    request: GroupRequest,
    Query(chosen): Query<ChosenMember>,
) -> Result<Response> {
    let visitor = &request.visitor;
    if !request.row().await?.is_owned_by(&visitor.user) {
        return Err(Error::NotGroupOwner.into());
    }
    let view = visitor.view().await?;
    let group = request.progress(&view).await?;
    let mut others = group.members.iter().filter(|member| !member.mine);
    let member = others.find(|member| member.member == chosen.member);
    let member = member.ok_or(Error::UnknownMember)?;
    let html = pages::ask_before_removing(visitor.browser.frame_for(&view), &group, member);
    Ok(request.visitor.browser.show(html))
}
