//! The console's first page: figures across users, and the state of the background work.

use axum::{Router, response::Response, routing::get};
use daybit_app::console::{self, Cohort, Overview};
use daybit_shared::{Day, TrackId};
use futures_util::future::try_join_all;

use super::{session::Console, show};
use crate::config::Scope;
use crate::db::Position;
use crate::figures::Figures;
use crate::http::{Problem, Result, WebRef};
use crate::ledger::Page;
use crate::webhooks::FailureState;

const CHART_DAYS: i64 = 90;
/// Each row of the retention table is the users who checked in this many days ago.
const COHORT_DAYS_AGO: [i64; 12] = [1, 2, 3, 4, 5, 6, 7, 14, 21, 28, 35, 42];
/// Each column is how many of those users checked in this many days later.
const RETENTION_DAYS_LATER: [u32; 6] = [1, 2, 3, 7, 14, 30];
const FAILING_WEBHOOKS: Page = Page {
    after: Position::START,
    limit: 5,
};

pub(super) fn routes() -> Router<WebRef> {
    Router::new().route("/admin", get(overview))
}

async fn overview(Console { browser, key }: Console) -> Result<Response> {
    let app = &browser.web.app;
    if !key.has(Scope::Read) {
        let mut endpoints = Vec::new();
        if key.has(Scope::Operate) {
            endpoints = app.monitor.operations().await?.webhooks;
        }
        let mut stock = None;
        if key.has(Scope::Rules) {
            stock = Some(app.shop.stock().await?);
        }
        let html = console::overview_without_figures(browser.frame(), &endpoints, stock.as_ref());
        return Ok(show(browser, html));
    }
    let figures = &app.figures;
    let track = browser.rules.track;
    let today = app.context.default_today();
    let first_kept = figures.first_day();
    let start_of_last = |days: i64| today.plus(1 - days).max(first_kept).min(today);

    let days = figures
        .headcounts(track, start_of_last(CHART_DAYS), today)
        .await?;
    let users_in_last_7_days = figures.active(track, start_of_last(7), today).await?.any;
    let users_in_last_30_days = figures.active(track, start_of_last(30), today).await?.any;
    let cohort_days = COHORT_DAYS_AGO
        .into_iter()
        .map(|days| today.plus(-days))
        .filter(|day| *day >= first_kept);
    let cohorts = try_join_all(cohort_days.map(|day| cohort(figures, track, day))).await?;
    let operations = app.monitor.operations().await;
    let mut failing_webhooks = Vec::new();
    let mut stock = None;
    if operations.is_ok() {
        stock = Some(app.shop.stock().await?);
        let failing = app
            .webhooks
            .failed(FailureState::StillTried, FAILING_WEBHOOKS);
        failing_webhooks = failing.await?.deliveries;
    }
    let overview = Overview {
        failing_webhooks,
        stock,
        today,
        days,
        users_in_last_7_days,
        users_in_last_30_days,
        cohorts,
        operations: operations
            .map_err(|error| Problem::from(error).document(browser.preferences.language)),
    };
    let html = console::overview(browser.frame(), overview);
    Ok(show(browser, html))
}

async fn cohort(figures: &Figures, track: TrackId, day: Day) -> Result<Cohort> {
    let retention = figures.retention(track, day, &RETENTION_DAYS_LATER).await?;
    Ok(Cohort { day, retention })
}
