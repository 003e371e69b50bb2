use axum::response::Response;
use daybit_app::pages::{self, Cause, Field, Flash, FormData, Progress};
use daybit_shared::Goal;
use daybit_shared::wire::PreferencesPatch;

use super::{DialogRequest, prizes_of_write};
use crate::http::Result;
use crate::http::extract::Form;
use crate::http::pages::form::{self, bad_field};
use crate::http::pages::visitor::Visitor;

pub(super) async fn show(DialogRequest { visitor, .. }: DialogRequest) -> Result<Response> {
    let view = visitor.view().await?;
    let html = pages::track_preferences(visitor.browser.frame_for(&view), view.engine());
    Ok(visitor.browser.show(html))
}

pub(super) async fn submit(
    request: DialogRequest,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let typed = typed?;
    let result = save(&request.visitor, &typed).await;
    request
        .answer(result.map(Flash::Progressed), typed, show)
        .await
}

async fn save(visitor: &Visitor, typed: &FormData) -> Result<Progress> {
    let patch = PreferencesPatch {
        goal: typed
            .edited(Field::Goal)
            .map(typed_goal)
            .transpose()?
            .map(Some),
        remind_at: form::edited_reminder(typed)?,
        zone: visitor.zone.map(String::from),
    };
    if patch.goal.is_none() && patch.remind_at.is_none() {
        return Ok(Progress::default());
    }
    visitor.may_write().await?;
    let users = &visitor.web().app.users;
    let saved = users
        .set_preferences(
            &visitor.user,
            &visitor.browser.rules,
            &patch,
            visitor.actor(),
        )
        .await?;
    let prizes = prizes_of_write(&saved, &visitor.browser.book.catalog);
    Ok(prizes.map_or(Progress::default(), |prizes| Progress {
        added: None,
        earned: Some(prizes.earned),
        reveal: prizes.reveal,
    }))
}

fn typed_goal(typed: &str) -> Result<Goal> {
    let number: u32 = form::parse(Field::Goal, typed, Cause::NotAChoice)?;
    Goal::try_from(number).map_err(|_| bad_field(Field::Goal, Cause::NotAChoice))
}
