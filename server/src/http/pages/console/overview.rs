//! The console's first page: figures across users, and the state of the background work.

use axum::routing::{get, post};
use axum::{Router, response::Response};
use daybit_app::pages::admin::{self, Overview};
use daybit_shared::wire::Resend;
use futures_util::future::try_join_all;

use super::{session::Console, show};
use crate::http::{Problem, Result, WebRef, extract::Form};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin", get(overview))
        .route("/admin/resend", post(resend))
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
