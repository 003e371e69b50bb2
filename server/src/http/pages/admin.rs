//! The operator's console.

use axum::extract::{FromRequestParts, State};
use axum::http::{StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use daybit_app::pages::admin::{self, Overview, UserPage};
use daybit_shared::wire::{
    Adjustment, DayCorrection, IdempotencyKey, Reason, Resend, UserExport, UserId,
};
use daybit_shared::{Correction, Day, Month};
use futures_util::future::try_join_all;
use serde::Deserialize;

use super::{preferences::Browser, settings::Sure};
use crate::http::extract::{Form, Query};
use crate::http::{Problem, Result, WebRef};
use crate::http::{access::Caller, headers::cookie};

use crate::{store::Position, users::Audience};

const SESSION_COOKIE: &str = "daybit_console";
const SESSION_SECONDS: u32 = 12 * 3600;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin", get(overview))
        .route("/admin/sign-in", post(sign_in))
        .route("/admin/sign-out", post(sign_out))
        .route("/admin/resend", post(resend))
        .route("/admin/user", get(user))
        .route("/admin/user/correct", post(correct))
        .route("/admin/user/adjust", post(adjust))
        .route("/admin/user/export", get(export))
        .route("/admin/user/erase", post(erase))
}

/// A browser that is signed in. Any other gets the sign-in page.
struct Console(Browser);

impl FromRequestParts<WebRef> for Console {
    type Rejection = Response;

    async fn from_request_parts(
        parts: &mut Parts,
        web: &WebRef,
    ) -> std::result::Result<Self, Response> {
        web.refuse_other_sites(parts)
            .map_err(Problem::into_response)?;
        let browser = Browser::from_request_parts(parts, web)
            .await
            .map_err(Problem::into_response)?;
        let has_session = cookie(&parts.headers, SESSION_COOKIE)
            .is_some_and(|session| web.tokens.console.verify(&session).is_ok());
        if has_session || matches!(web.caller(parts), Ok(Some(Caller::Operator))) {
            return Ok(Self(browser));
        }
        let status = if parts.uri.path() == "/admin" {
            StatusCode::OK
        } else {
            StatusCode::UNAUTHORIZED
        };
        let html = admin::sign_in(browser.frame(), None);
        Err((status, show(browser, html)).into_response())
    }
}

/// Not even the sites that embed the calendar may frame the console.
fn show(browser: Browser, html: String) -> Response {
    (
        [(header::CONTENT_SECURITY_POLICY, super::policy(&[]))],
        browser.show(html),
    )
        .into_response()
}

#[derive(Deserialize)]
struct SignIn {
    key: String,
}

async fn sign_in(mut browser: Browser, parts: Parts, Form(form): Form<SignIn>) -> Result<Response> {
    let web = browser.web;
    web.refuse_other_sites(&parts)?;
    // Counted before the key is looked at, so that a guesser past the limit learns nothing.
    let problem = match web.limits.logins.take(&web.client_address(&parts)) {
        Err(limited) => return Err(limited),
        Ok(()) if !web.tokens.is_api_key(form?.key.trim()) => {
            Problem::unauthorized("that is not the API key")
        }
        Ok(()) => {
            let (session, _) = web.tokens.console.mint(
                &"operator".parse().expect("it is a valid id"),
                SESSION_SECONDS,
            );
            browser.set_cookie(SESSION_COOKIE, &session, SESSION_SECONDS);
            return Ok(browser.redirect("/admin"));
        }
    };
    let html = admin::sign_in(browser.frame(), Some(&problem.document()));
    Ok((problem.status, show(browser, html)).into_response())
}

async fn sign_out(Console(mut browser): Console) -> Response {
    browser.set_cookie(SESSION_COOKIE, "", 0);
    browser.redirect("/admin")
}

async fn overview(Console(browser): Console) -> Result<Response> {
    let app = &browser.web.app;
    let today = app.users.default_today();
    let first = app.figures.first_day().await?;
    let ago = |days: i64| today.plus(-days).max(first).min(today);
    let cohort = |day| async move {
        app.figures
            .retention(day, &[1, 2, 3, 7, 14, 30])
            .await
            .map(|retention| (day, retention))
    };
    let cohort_days = [1, 2, 3, 4, 5, 6, 7, 14, 21, 28, 35, 42].map(|days| today.plus(-days));
    let overview = Overview {
        today,
        days: app.figures.headcounts(ago(89), today).await?,
        active: [
            app.figures.active(ago(6), today).await?.any,
            app.figures.active(ago(29), today).await?.any,
        ],
        cohorts: try_join_all(
            cohort_days
                .into_iter()
                .filter(|day| *day >= first)
                .map(cohort),
        )
        .await?,
        operations: app
            .monitor
            .operations()
            .await
            .map_err(|error| Problem::from(error).document()),
    };
    let html = admin::overview(browser.frame(), overview);
    Ok(show(browser, html))
}

async fn resend(Console(browser): Console, Form(only): Form<Resend>) -> Result<Response> {
    browser
        .web
        .app
        .webhooks
        .resend(&Resend {
            endpoint: only?.endpoint,
            event: None,
        })
        .await?;
    Ok(browser.redirect("/admin"))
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
