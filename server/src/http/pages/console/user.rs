//! One user in the console, and the forms that change them.

use axum::Router;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use daybit_app::console::{self, UserPage};
use daybit_app::pages::Typed;
use daybit_shared::wire::{Adjustment, DayCorrection, IdempotencyKey, Reason, UserId};
use daybit_shared::{Correction, Day, Month};
use serde::Deserialize;

use super::{session::Console, show};
use crate::http::extract::{Form, Query};
use crate::http::pages::events::{self, Paging};
use crate::http::pages::{browser::Browser, form};
use crate::http::streamed::StreamedJson;
use crate::http::{Problem, Result, WebRef};
use crate::users::Audience;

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
}

impl Lookup {
    fn query(&self) -> String {
        let id: String = url::form_urlencoded::byte_serialize(self.id.as_bytes()).collect();
        format!("?id={id}")
    }
}

/// Why a form did not go through.
struct Failure {
    problem: Problem,
    /// The key of an adjustment that may or may not have applied. The form is given it again, so
    /// that entering the adjustment again cannot apply it twice.
    unanswered_key: Option<IdempotencyKey>,
}

impl<E: Into<Problem>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self {
            problem: error.into(),
            unanswered_key: None,
        }
    }
}

type FormResult = std::result::Result<(), Failure>;

async fn user(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let page = user_page(browser.web, &lookup, &paging).await?;
    let html = console::user(browser.frame(), page);
    Ok(show(browser, html))
}

async fn user_page(web: WebRef, lookup: &Lookup, paging: &Paging) -> Result<UserPage> {
    let users = &web.app.users;
    let view = users.view(&lookup.id).await?;
    Ok(UserPage {
        state: users.state(&view, lookup.month, Audience::Program).await?,
        is_stored: view.is_stored(),
        history: users.whole_history(&view).await?,
        events: events::list(web, &view, paging).await?,
        query: lookup.query(),
        idempotency_key: format!("console-{:032x}", rand::random::<u128>()),
        problem: None,
    })
}

/// Goes back to the user's page, which says what went wrong if anything did.
async fn conclude(browser: Browser, lookup: &Lookup, result: FormResult) -> Result<Response> {
    let Err(failure) = result else {
        return Ok(browser.redirect(&format!("/admin/user{}", lookup.query())));
    };
    let mut page = user_page(browser.web, lookup, &Paging::default()).await?;
    page.problem = Some(failure.problem.trouble());
    if let Some(key) = failure.unanswered_key {
        page.idempotency_key = key.to_string();
    }
    let html = console::user(browser.frame(), page);
    Ok((failure.problem.status, show(browser, html)).into_response())
}

#[derive(Deserialize)]
struct CorrectionForm {
    day: Day,
    status: Correction,
    reason: Reason,
}

async fn correct(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
    Form(form): Form<CorrectionForm>,
) -> Result<Response> {
    let result = try_correct(browser.web, &lookup.id, form).await;
    conclude(browser, &lookup, result).await
}

async fn try_correct(web: WebRef, user: &UserId, form: Result<CorrectionForm>) -> FormResult {
    let form = form?;
    let correction = DayCorrection {
        status: form.status,
        reason: form.reason,
    };
    web.app.users.correct(user, form.day, &correction).await?;
    Ok(())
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
    Query(lookup): Query<Lookup>,
    Form(form): Form<AdjustmentForm>,
) -> Result<Response> {
    let result = try_adjust(browser.web, &lookup.id, form).await;
    conclude(browser, &lookup, result).await
}

async fn try_adjust(web: WebRef, user: &UserId, form: Result<AdjustmentForm>) -> FormResult {
    let form = form?;
    let adjustment = Adjustment {
        points: form.points,
        freezes: form.freezes,
        cards: form.cards,
        reason: form.reason,
    };
    if let Err(error) = web.app.users.adjust(user, &adjustment, &form.key).await {
        let mut failure = Failure::from(error);
        if failure.problem.status.is_server_error() {
            failure.unanswered_key = Some(form.key);
        }
        return Err(failure);
    }
    Ok(())
}

async fn export(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
) -> Result<impl IntoResponse> {
    let exporter = &browser.web.app.exporter;
    let export = exporter.user(&lookup.id).await?;
    Ok(StreamedJson(exporter.user_json(export)))
}

async fn erase(
    Console(browser): Console,
    Query(lookup): Query<Lookup>,
    Form(sure): Form<Typed>,
) -> Result<Response> {
    let result = try_erase(browser.web, &lookup.id, sure).await;
    conclude(browser, &lookup, result).await
}

async fn try_erase(web: WebRef, user: &UserId, sure: Result<Typed>) -> FormResult {
    form::require_tick(&sure?)?;
    web.app.eraser.erase(user).await?;
    Ok(())
}
