//! What a member or the owner does on a group's page.

use axum::response::Response;
use daybit_app::pages::{Field, Flash, FormData, FormName, GroupNews};
use daybit_shared::wire::Nudge;

use super::show::ChosenMember;
use super::{GroupRequest, path, require_user_groups};
use crate::groups::OwnersChange;
use crate::http::Result;
use crate::http::extract::{Form, Query};
use crate::http::pages::form;
use crate::support::error::Error;

impl GroupRequest {
    async fn change(&self, change: OwnersChange<'_>) -> Result<()> {
        let visitor = &self.visitor;
        visitor.may_write().await?;
        let groups = &visitor.web().app.groups;
        let changing = groups.change_as_owner(&self.id, &visitor.user, change);
        Ok(changing.await?)
    }

    /// Leads back to the group's page, which says what came of the form.
    fn answer(self, result: Result<()>, news: GroupNews) -> Response {
        let mut browser = self.visitor.browser;
        browser.announce(match result {
            Ok(()) => Flash::Group(news),
            Err(problem) => Flash::Failed(problem.page_error()),
        });
        browser.redirect_in_track(&path(&self.id))
    }
}

pub(super) async fn nudge(
    request: GroupRequest,
    Form(chosen): Form<ChosenMember>,
) -> Result<Response> {
    let visitor = &request.visitor;
    let nudge = Nudge {
        group: request.id.clone(),
        member: chosen?.member,
    };
    visitor.may_write().await?;
    let progress = &visitor.web().app.group_progress;
    let nudging = progress.nudge(
        &visitor.user,
        &nudge,
        &visitor.browser.rules,
        visitor.actor(),
    );
    if let Err(error) = nudging.await {
        return Ok(request.answer(Err(error.into()), GroupNews::Nudged));
    }
    // In a long list, the user keeps their place. The member's row says that the nudge was sent.
    let row = format!("member-{}", nudge.member);
    let mut browser = request.visitor.browser;
    browser.announce(Flash::Group(GroupNews::Nudged));
    Ok(browser.redirect_to_part(&path(&request.id), &row))
}

pub(super) async fn rename(request: GroupRequest, Form(typed): Form<FormData>) -> Result<Response> {
    let typed = typed?;
    let name = typed.get(Field::GroupName).unwrap_or_default();
    let result = match form::name(Field::GroupName, name) {
        Ok(name) => request.change(OwnersChange::Rename(&name)).await,
        Err(problem) => Err(problem),
    };
    let Err(problem) = result else {
        return Ok(request.answer(result, GroupNews::Renamed));
    };
    let mut browser = request.visitor.browser;
    browser.refuse(FormName::Group, typed, &problem);
    Ok(browser.redirect_to_part(&path(&request.id), "settings"))
}

pub(super) async fn new_link(request: GroupRequest) -> Result<Response> {
    require_user_groups(request.visitor.web())?;
    let result = request.change(OwnersChange::NewInvite).await;
    Ok(request.answer(result, GroupNews::LinkMade))
}

pub(super) async fn withdraw_link(request: GroupRequest) -> Response {
    let result = request.change(OwnersChange::WithdrawInvite).await;
    request.answer(result, GroupNews::LinkWithdrawn)
}

pub(super) async fn remove(request: GroupRequest, Query(chosen): Query<ChosenMember>) -> Response {
    let member = &chosen.member;
    let result = request.change(OwnersChange::Remove { member }).await;
    request.answer(result, GroupNews::MemberRemoved)
}

pub(super) async fn leave(GroupRequest { mut visitor, id }: GroupRequest) -> Result<Response> {
    visitor.may_write().await?;
    match visitor.web().app.groups.leave(&id, &visitor.user).await {
        // The form may have come twice.
        Ok(()) | Err(Error::UnknownGroup(_)) => {}
        Err(error) => return Err(error.into()),
    }
    visitor.browser.announce(Flash::Group(GroupNews::Left));
    Ok(visitor.browser.redirect_in_track("/groups"))
}
