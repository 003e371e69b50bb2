//! The finances, as a page and as a CSV file.

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, FinancesPage};
use daybit_app::pages::Cause;
use daybit_shared::Day;
use daybit_shared::wire::{FinanceCause, Finances, escape_formula};
use serde::Deserialize;

use super::{download_csv, session::Console, show};
use crate::http::{Problem, Result, WebRef, extract::Query};
use crate::ledger::{GoodSums, MOST_FINANCE_DAYS, Sums};
use crate::support::spreadsheet::{self, BYTE_ORDER_MARK};

const DEFAULT_DAYS: i64 = 30;

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/points", get(page))
        .route("/admin/points.csv", get(spreadsheet))
}

#[derive(Deserialize)]
struct Range {
    from: Option<Day>,
    to: Option<Day>,
}

async fn gather(web: WebRef, range: Range) -> Result<FinancesPage> {
    let to = range.to.unwrap_or(web.app.context.default_today());
    let from = range.from.unwrap_or(to.plus(1 - DEFAULT_DAYS));
    if !(0..MOST_FINANCE_DAYS).contains(&to.days_since(from)) {
        let cause = Cause::BadRange {
            most_days: MOST_FINANCE_DAYS as u32,
        };
        return Err(Problem::invalid("the range is backwards or too long").because(cause));
    }
    let finances = web.app.ledger.finances(from, to).await?;
    Ok(FinancesPage { from, to, finances })
}

async fn page(Console { browser, .. }: Console, Query(range): Query<Range>) -> Result<Response> {
    let page = gather(browser.web, range).await?;
    let html = console::finances(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn spreadsheet(
    Console { browser, .. }: Console,
    Query(range): Query<Range>,
) -> Result<Response> {
    let FinancesPage { from, to, finances } = gather(browser.web, range).await?;
    let csv = to_csv(&finances, browser.web.app.context.default_today())
        .expect("it writes text to memory");
    Ok(download_csv(&format!("points-{from}-to-{to}.csv"), csv))
}

/// The last lines are what users hold `today`. They have a column of their own, so the sums of the
/// others stay right.
fn to_csv(finances: &Finances, today: Day) -> anyhow::Result<Vec<u8>> {
    let mut writer = spreadsheet::writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record([
        "day",
        "track",
        "cause",
        "source",
        "good",
        "issued",
        "spent",
        "outstanding",
    ])?;
    for day in &finances.days {
        for cause in &day.causes {
            let source = escape_formula(cause.source.as_deref().unwrap_or_default());
            for line in lines(cause) {
                writer.write_record([
                    &day.day.to_string(),
                    &escape_formula(&cause.track),
                    &cause.cause,
                    &source,
                    &escape_formula(&line.good),
                    &line.issued.to_string(),
                    &line.spent.to_string(),
                    "",
                ])?;
            }
        }
    }
    let outstanding = Sums {
        issued: finances.outstanding.amounts(),
        ..Sums::default()
    };
    for line in outstanding.by_good() {
        let (day, held) = (today.to_string(), line.issued.to_string());
        let good = escape_formula(&line.good);
        writer.write_record([&day, "", "outstanding", "", &good, "", "", &held])?;
    }
    Ok(writer.into_inner()?)
}

fn lines(cause: &FinanceCause) -> Vec<GoodSums> {
    let sums = Sums {
        issued: cause.issued.amounts(),
        spent: cause.spent.amounts(),
    };
    sums.by_good()
}
