//! One user in the console, and the forms that change them.

use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, extract::State, http::StatusCode};
use daybit_app::pages::admin::{self, UserPage};
use daybit_shared::wire::{Adjustment, DayCorrection, IdempotencyKey, Reason, UserExport, UserId};
use daybit_shared::{Correction, Day, Month};
use serde::Deserialize;

use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::{Sure, browser::Browser};
use crate::http::{Problem, Result, WebRef};
use crate::{store::Position, users::Audience};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/user", get(user))
        .route("/admin/user/correct", post(correct))
        .route("/admin/user/adjust", post(adjust))
        .route("/admin/user/export", get(export))
        .route("/admin/user/erase", post(erase))
}

#[derive(Deserialize)]
struct Lookup {
    id: UserId,
    month: Option<Month>,
    before: Option<Position>,
    /// The key of an adjustment that may or may not have applied. Entering it again must not apply it twice.
    #[serde(skip)]
    unanswered_key: Option<String>,
}

impl Lookup {
    fn query(&self) -> String {
        format!(
            "?id={}",
            url::form_urlencoded::byte_serialize(self.id.as_bytes()).collect::<String>()
        )
    }
}

async fn user(Console(browser): Console, Query(lookup): Query<Lookup>) -> Result<Response> {
    show_user(browser, lookup, None).await
}

async fn show_user(browser: Browser, lookup: Lookup, problem: Option<Problem>) -> Result<Response> {
    let app = &browser.web.app;
    let view = app.users.view(&lookup.id).await?;
    let recent = app.ledger.recent(&lookup.id, lookup.before).await?;
    let page = UserPage {
        state: app
            .users
            .state(&view, lookup.month, Audience::Program)
            .await?,
        is_stored: view.is_stored(),
        history: app.users.whole_history(&view).await?,
        events: recent.events,
        older: recent.older.map(Position::get),
        query: lookup.query(),
        idempotency_key: lookup
            .unanswered_key
            .unwrap_or_else(|| format!("console-{:032x}", rand::random::<u128>())),
        problem: problem.as_ref().map(Problem::document),
    };
    let html = admin::user(browser.frame(), page);
    Ok((
        problem.map_or(StatusCode::OK, |problem| problem.status),
        show(browser, html),
    )
        .into_response())
}

/// Goes back to the user's page, which says what went wrong if anything did.
async fn conclude(browser: Browser, lookup: Lookup, result: Result<()>) -> Result<Response> {
    match result {
        Ok(()) => Ok(browser.redirect(&format!("/admin/user{}", lookup.query()))),
        Err(problem) => show_user(browser, lookup, Some(problem)).await,
    }
}

#[derive(Deserialize)]
struct CorrectionForm {
    day: Day,
    status: Correction,
    reason: Reason,
}

async fn correct(
    State(web): State<WebRef>,
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
    Form(form): Form<CorrectionForm>,
) -> Result<Response> {
    let result = async {
        let CorrectionForm {
            day,
            status,
            reason,
        } = form?;
        Ok(web
            .app
            .users
            .correct(&lookup.id, day, &DayCorrection { status, reason })
            .await
            .map(drop)?)
    };
    let result = result.await;
    conclude(browser, lookup, result).await
}

#[derive(Deserialize)]
struct AdjustmentForm {
    points: Option<i64>,
    freezes: Option<i64>,
    cards: Option<i64>,
    reason: Reason,
    key: IdempotencyKey,
}

async fn adjust(
    Console(browser): Console,
    Query(mut lookup): Query<Lookup>,
    Form(form): Form<AdjustmentForm>,
) -> Result<Response> {
    let AdjustmentForm {
        points,
        freezes,
        cards,
        reason,
        key,
    } = match form {
        Ok(form) => form,
        Err(problem) => return show_user(browser, lookup, Some(problem)).await,
    };
    let result = browser
        .web
        .app
        .users
        .adjust(
            &lookup.id,
            &Adjustment {
                points,
                freezes,
                cards,
                reason,
            },
            &key,
        )
        .await;
    let result = result.map(drop).map_err(Problem::from);
    lookup.unanswered_key = result
        .as_ref()
        .is_err_and(|problem| problem.status.is_server_error())
        .then(|| key.to_string());
    conclude(browser, lookup, result).await
}

async fn export(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
) -> Result<Json<UserExport>> {
    Ok(Json(browser.web.app.exporter.user(&lookup.id).await?))
}

async fn erase(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
    Form(sure): Form<Sure>,
) -> Result<Response> {
    let result = async {
        Ok(sure
            .map(|_| browser.web.app.eraser.erase(&lookup.id))?
            .await?)
    }
    .await;
    conclude(browser, lookup, result).await
}
