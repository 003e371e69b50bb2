//! Undoing a write.

use axum::{extract::State, http::Uri};
use daybit_shared::wire::{self, Undo};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::access::{Subject, require_self_undo};
use crate::http::extract::{Body, query_field};
use crate::http::json::Json;
use crate::http::{Problem, Result, WebRef};
use crate::ledger::RequestMetadata;
use crate::users::{Mode, UndoRequest, UndoTarget};

pub(super) fn routes_under_a_user() -> OpenApiRouter<WebRef> {
    OpenApiRouter::new().routes(routes!(undo))
}

/// Undoes a check-in, a make-up, an activity, a purchase, an adjustment or a streak repair.
///
/// It takes back what the write paid, and returns what it cost. A repeat changes nothing. A user
/// may only send today as `day`, and only on a track with `self_undo`.
#[utoipa::path(
    post,
    path = "/undo",
    request_body = Undo,
    responses(
        (status = 200, body = wire::State, description = "The answer is the state, without the write."),
    ),
)]
async fn undo(
    State(web): State<WebRef>,
    subject: Subject,
    uri: Uri,
    Body(request): Body<Undo>,
) -> Result<Json<wire::State>> {
    let force = request.force == Some(true);
    let mut metadata = RequestMetadata::by(subject.actor());
    if subject.is_self() {
        require_self_undo(&subject.rules)?;
        if force || request.key.is_some() || request.event.is_some() {
            return Err(Problem::forbidden(
                "`key`, `event` and `force` need the API key",
            ));
        }
        metadata.reason = request.reason.as_deref().map(String::from);
    } else {
        metadata = metadata.with_required_reason(request.reason.as_deref().unwrap_or_default())?;
    }
    let undo_request = UndoRequest {
        target: target_of(&request, &subject, &uri)?,
        force,
        metadata,
        mode: Mode::Store,
    };
    let users = &web.app.users;
    let undone = users.undo(&subject.user, undo_request).await?;
    let view = users.switch_track(undone.view, &subject.rules).await?;
    Ok(Json(users.state(&view, None, subject.audience()).await?))
}

fn target_of(request: &Undo, subject: &Subject, uri: &Uri) -> Result<UndoTarget> {
    let track = subject.rules.track;
    match (request.day, &request.key, &request.event) {
        (Some(day), None, None) => Ok(UndoTarget::Day { track, day }),
        (None, Some(key), None) => Ok(UndoTarget::Key {
            key: key.to_string(),
            track: query_field(uri, "track").map(|_| track),
        }),
        (None, None, Some(id)) => Ok(UndoTarget::Event(id.to_string())),
        _ => Err(Problem::invalid(
            "send exactly one of `day`, `key` and `event`",
        )),
    }
}
