//! The board of one period, as a page with its top and as a CSV file for a prize draw.

mod form;

use axum::response::Response;
use axum::{Router, routing::get};
use daybit_app::console::{self, BoardCut, BoardPage, BoardResult, ExportedBoard};
use daybit_app::pages::{Cause, FormData};
use daybit_shared::wire::{Entry, escape_formula};
use daybit_shared::{Day, Rules};

use self::form::Export;
use super::{download_csv, session::Console, show};
use crate::boards::MOST_BOARD_ROWS;
use crate::http::{Problem, Result, WebRef, extract::Query};
use crate::support::error::Error;
use crate::support::spreadsheet::{self, BYTE_ORDER_MARK};

pub(super) fn routes() -> Router<WebRef> {
    Router::new()
        .route("/admin/board", get(page))
        .route("/admin/board.csv", get(spreadsheet))
}

async fn page(Console { browser, .. }: Console, Query(typed): Query<FormData>) -> Result<Response> {
    let web = browser.web;
    let form = form::with_defaults(web, &browser.rules, typed);
    let result = match Export::read(web, &browser.rules, &form).await? {
        Ok(export) => match gather(web, &browser.rules, &export).await? {
            Some(board) => BoardResult::Ready(board),
            None => BoardResult::Behind,
        },
        Err(faults) => BoardResult::AtFault(faults),
    };
    let page = BoardPage {
        csv_query: serde_urlencoded::to_string(&form).expect("it is text"),
        form,
        result,
    };
    let html = console::board(browser.frame(), &page);
    Ok(show(browser, html))
}

async fn spreadsheet(
    Console { browser, .. }: Console,
    Query(typed): Query<FormData>,
) -> Result<Response> {
    let (web, rules) = (browser.web, &browser.rules);
    let form = form::with_defaults(web, rules, typed);
    let export = Export::read(web, rules, &form).await?.map_err(|faults| {
        let name = faults.into_iter().next().map(|at_fault| at_fault.name);
        Problem::invalid("there is no such board").because(Cause::BadAddress(name))
    })?;
    let Some(board) = gather(web, rules, &export).await? else {
        return Err(Problem::unavailable("the boards are behind").because(Cause::BoardsBehind));
    };
    let by = form.named("by").unwrap_or_default();
    let (from, to) = (board.days.from, board.days.to);
    let file_name = format!("board-{}-{by}-{from}-to-{to}.csv", rules.track);
    let csv = to_csv(&board.entries).expect("it writes text to memory");
    Ok(download_csv(&file_name, csv))
}

/// `None` while the board lacks some writes, because a draw has to include everyone.
async fn gather(web: WebRef, rules: &Rules, export: &Export) -> Result<Option<ExportedBoard>> {
    // One more row shows whether the file leaves anyone out.
    let limit = MOST_BOARD_ROWS.min(export.rows + 1);
    let mut entries = match web.app.boards.top(rules, &export.board, limit).await {
        Ok(board) if !board.behind => board.entries,
        Ok(_) | Err(Error::BoardsBeingBuilt) => return Ok(None),
        Err(error) => return Err(error.into()),
    };
    entries.retain(|entry| entry.value >= export.least_value);
    let cut = cut_after(&entries, export.rows);
    entries.truncate(export.rows as usize);
    Ok(Some(ExportedBoard {
        days: export.days,
        has_ended: export.days.to < earliest_today(web, rules),
        entries,
        cut,
    }))
}

fn cut_after(entries: &[Entry], rows: u32) -> Option<BoardCut> {
    let last = entries.get(rows as usize - 1)?;
    match entries.get(rows as usize) {
        Some(next) if next.value == last.value => Some(BoardCut::WithinTie),
        Some(_) => Some(BoardCut::BetweenRanks),
        None => (rows == MOST_BOARD_ROWS).then_some(BoardCut::AtLimit),
    }
}

/// The earliest day that is still some user's today.
fn earliest_today(web: WebRef, rules: &Rules) -> Day {
    if !rules.user_zones {
        return web.app.context.default_today();
    }
    // A zone is up to 12 hours behind UTC, and a day starts up to 12 hours after midnight.
    web.app.clock.moment().utc_day().plus(-1)
}

fn to_csv(entries: &[Entry]) -> anyhow::Result<Vec<u8>> {
    let mut writer = spreadsheet::writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(["rank", "user", "name", "value"])?;
    for entry in entries {
        writer.write_record([
            entry.rank.to_string(),
            escape_formula(&entry.user),
            escape_formula(entry.name.as_deref().unwrap_or_default()),
            entry.value.to_string(),
        ])?;
    }
    Ok(writer.into_inner()?)
}
