use axum::response::Response;
use daybit_app::pages::{self, Cause, Flash, FormData, UndoPreview};
use daybit_shared::{Day, Refusal};

use super::DialogRequest;
use crate::http::access::require_self_undo;
use crate::http::extract::Form;
use crate::http::pages::{fingerprint, form, visitor::Visitor};
use crate::http::{Problem, Result};
use crate::ledger::RequestMetadata;
use crate::support::error::Error;
use crate::users::{Mode, UndoRequest, UndoTarget, Undone};

pub(super) async fn show(DialogRequest { visitor, .. }: DialogRequest) -> Result<Response> {
    let view = visitor.view().await?;
    let dry_run = match undo(&visitor, view.engine().today(), Mode::DryRun).await {
        Err(problem) if problem.status.is_server_error() => return Err(problem),
        result => result,
    };
    let preview = match &dry_run {
        Ok(undone) => Ok(UndoPreview {
            after: undone.view.engine(),
            changes: &undone.changes,
            fingerprint: fingerprint::of_undo(undone),
        }),
        Err(problem) => Err(problem.page_error()),
    };
    let html = pages::undo(visitor.browser.frame_for(&view), view.engine(), preview);
    Ok(visitor.browser.show(html))
}

pub(super) async fn submit(
    request: DialogRequest,
    Form(typed): Form<FormData>,
) -> Result<Response> {
    let result = undo_as_previewed(&request.visitor, &typed?).await;
    request.answer(result, FormData::default(), show).await
}

async fn undo_as_previewed(visitor: &Visitor, typed: &FormData) -> Result<Flash> {
    let day = form::hidden(typed, "day")?;
    visitor.may_write().await?;
    let dry_run = undo(visitor, day, Mode::DryRun).await?;
    // A form that is sent twice finds nothing left to undo.
    if !dry_run.changes.is_empty() {
        fingerprint::require(typed, &fingerprint::of_undo(&dry_run), Cause::UndoChanged)?;
        undo(visitor, day, Mode::Store).await?;
    }
    Ok(Flash::TodayUndone)
}

async fn undo(visitor: &Visitor, day: Day, mode: Mode) -> Result<Undone> {
    let rules = &visitor.browser.rules;
    require_self_undo(rules).map_err(|problem| problem.because(Cause::UndoOff))?;
    let request = UndoRequest {
        target: UndoTarget::Day {
            track: rules.track,
            day,
        },
        force: false,
        metadata: RequestMetadata {
            source: Some("calendar".into()),
            ..RequestMetadata::by(visitor.actor())
        },
        mode,
    };
    let users = &visitor.web().app.users;
    users.undo(&visitor.user, request).await.map_err(explain)
}

fn explain(error: Error) -> Problem {
    let cause = match error {
        Error::UnknownWrite => Cause::NothingToUndo,
        Error::Refused(Refusal::OnlyTodayCanBeUndone { .. }) => Cause::UndoTooLate,
        Error::Refused(Refusal::NotEnoughToUndo) => Cause::PrizeSpent,
        _ => return error.into(),
    };
    Problem::from(error).because(cause)
}
