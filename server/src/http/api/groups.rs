//! Groups, their members, and nudges.

use axum::extract::{FromRequestParts, State};
use axum::http::{StatusCode, request::Parts};
use daybit_shared::GroupId;
use daybit_shared::wire::{
    Group, GroupChange, GroupPage, GroupSummary, NewMembers, Nudge, NudgeResult, OwnGroups, UserId,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::paging::{checked_limit, id_cursor};
use crate::http::access::{Operator, Subject};
use crate::http::extract::{BesideTrack, Body, Query, Track, at_most_1000, path_parameter};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef};

pub(super) fn routes() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(list_groups))
        .routes(routes!(get_group, put_group, delete_group))
        .routes(routes!(add_members))
        .routes(routes!(add_member, remove_member))
}

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new()
        .routes(routes!(own_groups))
        .routes(routes!(nudge))
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
struct PathGroup(
    /// Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`.
    #[param(value_type = String)]
    GroupId,
);

impl FromRequestParts<WebRef> for PathGroup {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        let id = path_parameter(parts, "id").await?;
        id.map(Self).ok_or_else(Problem::not_found)
    }
}

#[derive(IntoParams)]
#[into_params(names("user"), parameter_in = Path)]
struct PathUser(
    /// Your own id for the user.
    UserId,
);

impl FromRequestParts<WebRef> for PathUser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &WebRef) -> Result<Self> {
        let user = path_parameter(parts, "user").await?;
        user.map(Self).ok_or_else(Problem::not_found)
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct IdPaging {
    /// The `next` of the previous page, which is its last id. Leave it out for the first page.
    after: Option<String>,
    /// The most items to return. It is 100 if left out.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct IdCursor {
    /// The `next` of the previous page. Leave it out for the first page.
    after: Option<String>,
}

/// Lists the groups, including those that users have made.
#[utoipa::path(
    get,
    path = "/v1/groups",
    params(IdPaging),
    responses((status = 200, body = GroupPage, description = "The answer is a page of groups.")),
)]
async fn list_groups(
    State(web): State<WebRef>,
    _: Operator,
    Query(paging): Query<IdPaging>,
) -> Result<Json<GroupPage>> {
    let after = id_cursor(paging.after.as_deref())?;
    let limit = checked_limit(paging.limit)?;
    Ok(Json(web.app.groups.list(after.as_ref(), limit).await?))
}

/// Reads a group, and how its members are doing in one track.
#[utoipa::path(
    get,
    path = "/v1/groups/{id}",
    params(PathGroup, IdPaging),
    responses(
        (status = 200, body = Group, description = "The answer is the group, with a page of members."),
    ),
)]
async fn get_group(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
    Track(rules): Track,
    BesideTrack(paging): BesideTrack<IdPaging>,
) -> Result<Json<Group>> {
    let after = id_cursor(paging.after.as_deref())?;
    let limit = checked_limit(paging.limit)?;
    let progress = &web.app.group_progress;
    let group = progress.for_operator(&id, &rules, after.as_ref(), limit);
    Ok(Json(group.await?))
}

/// Makes a group, or changes its name or who can see it.
///
/// A new group is hidden from its members, unless the request has `visible`.
#[utoipa::path(
    put,
    path = "/v1/groups/{id}",
    params(PathGroup),
    request_body = Option<GroupChange>,
    responses((status = 200, body = GroupSummary, description = "The answer is the group.")),
)]
async fn put_group(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
    Body(change): Body<GroupChange>,
) -> Result<Json<GroupSummary>> {
    Ok(Json(web.app.groups.put(&id, &change).await?))
}

/// Removes a group.
///
/// Its members keep their days. A track that has it as its `audience` is then open to nobody. The
/// members of a large group are removed a thousand at a time, so repeat a call that was cut off.
#[utoipa::path(
    delete,
    path = "/v1/groups/{id}",
    params(PathGroup),
    responses((status = 204, description = "There is no such group any more.")),
)]
async fn delete_group(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
) -> Result<StatusCode> {
    web.app.groups.delete(&id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Adds up to 1,000 users to a group.
#[utoipa::path(
    post,
    path = "/v1/groups/{id}/members",
    params(PathGroup),
    request_body = NewMembers,
    responses((status = 204, description = "All of them are members.")),
)]
async fn add_members(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
    Body(NewMembers { users }): Body<NewMembers>,
) -> Result<StatusCode> {
    at_most_1000("users", users.len())?;
    web.app.groups.add(&id, &users).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Adds one user to a group.
#[utoipa::path(
    put,
    path = "/v1/groups/{id}/members/{user}",
    params(PathGroup, PathUser),
    responses((status = 204, description = "The user is a member.")),
)]
async fn add_member(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
    PathUser(user): PathUser,
) -> Result<StatusCode> {
    web.app.groups.add(&id, &[user]).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes one user out of a group.
///
/// They keep their days, also in a track that has the group as its `audience`.
#[utoipa::path(
    delete,
    path = "/v1/groups/{id}/members/{user}",
    params(PathGroup, PathUser),
    responses((status = 204, description = "The user is no member.")),
)]
async fn remove_member(
    State(web): State<WebRef>,
    _: Operator,
    PathGroup(id): PathGroup,
    PathUser(user): PathUser,
) -> Result<StatusCode> {
    web.app.groups.remove(&id, &user).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the user's groups, and how their members are doing in one track.
///
/// It leaves out the groups that are hidden from their members, and it shows nobody's id. A page has
/// up to 50 groups.
#[utoipa::path(
    get,
    path = "/groups",
    params(IdCursor),
    responses(
        (status = 200, body = OwnGroups, description = "The answer is a page of the user's groups."),
    ),
)]
async fn own_groups(
    State(web): State<WebRef>,
    subject: Subject,
    BesideTrack(cursor): BesideTrack<IdCursor>,
) -> Result<Json<OwnGroups>> {
    let after = id_cursor(cursor.after.as_deref())?;
    let progress = &web.app.group_progress;
    let groups = progress.all_for_member(&subject.user, &subject.rules, after.as_ref());
    Ok(Json(groups.await?))
}

/// Asks another member of a group to check in.
///
/// It makes the event `user.nudged` for that member. A user can nudge each other user once a day,
/// and a repeat sends nothing. A member who has checked in, or whose day is excused, answers
/// `nudge_not_needed`.
#[utoipa::path(
    post,
    path = "/nudges",
    request_body = Nudge,
    responses(
        (status = 200, body = NudgeResult, description = "The member has been nudged today."),
    ),
)]
async fn nudge(
    State(web): State<WebRef>,
    subject: Subject,
    Body(nudge): Body<Nudge>,
) -> Result<Json<NudgeResult>> {
    subject.may_write(web).await?;
    let progress = &web.app.group_progress;
    let nudging = progress.nudge(&subject.user, &nudge, &subject.rules, subject.actor());
    Ok(Json(nudging.await?))
}
