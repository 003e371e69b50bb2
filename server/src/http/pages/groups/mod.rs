//! The pages of a user's groups.

mod forms;
mod joining;
mod own_name;
mod show;

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::routing::{get, post};
use daybit_app::pages::Cause;
use daybit_shared::GroupId;
use daybit_shared::wire::OwnGroup;

use super::visitor::Visitor;
use crate::groups::GroupRow;
use crate::http::extract::path_parameter;
use crate::http::{Problem, Result, WebRef};
use crate::support::error::Error;
use crate::users::UserView;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/groups", get(show::list).post(joining::create))
        .route("/groups/{id}", get(show::group))
        .route("/groups/{id}/nudge", post(forms::nudge))
        .route("/groups/{id}/rename", post(forms::rename))
        .route("/groups/{id}/link", post(forms::new_link))
        .route("/groups/{id}/withdraw", post(forms::withdraw_link))
        .route(
            "/groups/{id}/remove",
            get(show::removal).post(forms::remove),
        )
        .route("/groups/{id}/leave", get(show::leaving).post(forms::leave))
        .route("/join", get(joining::invitation).post(joining::join))
}

/// A request for a group's page, or for one of its forms. The visitor may not be in that group.
struct GroupRequest {
    visitor: Visitor,
    id: GroupId,
}

impl FromRequestParts<WebRef> for GroupRequest {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &WebRef) -> Result<Self> {
        let visitor = Visitor::from_request_parts(parts, web).await?;
        let id = path_parameter(parts, "id").await?;
        let id = id.ok_or_else(Problem::not_found)?;
        Ok(Self { visitor, id })
    }
}

impl GroupRequest {
    async fn row(&self) -> Result<GroupRow> {
        let groups = &self.visitor.web().app.groups;
        Ok(groups.seen_by(&self.id, &self.visitor.user).await?)
    }

    async fn progress(&self, viewer: &UserView) -> Result<OwnGroup> {
        let progress = &self.visitor.web().app.group_progress;
        let rules = &self.visitor.browser.rules;
        Ok(progress.for_member(&self.id, viewer, rules).await?)
    }
}

fn path(id: &GroupId) -> String {
    format!("/groups/{id}")
}

fn require_user_groups(web: WebRef) -> Result<()> {
    if !web.site.has_user_groups {
        return Err(Problem::forbidden("user_groups is off").because(Cause::UserGroupsOff));
    }
    Ok(())
}

/// Turns a limit that has been reached into the words that a page shows in place of its form.
fn obstacle(room: std::result::Result<(), Error>) -> Result<Option<Cause>> {
    match room.map_err(Problem::from) {
        Ok(()) => Ok(None),
        Err(problem) if problem.status.is_server_error() => Err(problem),
        Err(problem) => Ok(problem.cause),
    }
}
