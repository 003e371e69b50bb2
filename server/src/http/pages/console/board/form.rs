//! Reads the form that chooses a board, and how much of it to export.

use daybit_app::console::{Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::wire::{Board, Period};
use daybit_shared::{DayRange, GroupId, Rules};

use crate::boards::{BoardRequest, MOST_BOARD_ROWS, MOST_RANKED_MEMBERS};
use crate::http::pages::console::reader::{ANY_NUMBER, Reader, Row};
use crate::http::{Result, WebRef};
use crate::support::error::Error;

const DEFAULT_ROWS: u32 = 1000;

pub(super) struct Export {
    pub(super) board: BoardRequest,
    pub(super) days: DayRange,
    pub(super) least_value: i64,
    pub(super) rows: u32,
}

/// A form that has not been sent yet asks for last month's days.
pub(super) fn with_defaults(web: WebRef, rules: &Rules, mut form: FormData) -> FormData {
    let last_month = web.app.context.default_today().month().first_day().plus(-1);
    for (name, value) in [
        ("track", rules.track.to_string()),
        ("by", "days".into()),
        ("period", "month".into()),
        ("date", last_month.to_string()),
        ("rows", DEFAULT_ROWS.to_string()),
    ] {
        if form.named(name).is_none() {
            form.set(name, value);
        }
    }
    form
}

impl Export {
    /// The outer error is a store's, and the inner one has the fields that are at fault.
    pub(super) async fn read(
        web: WebRef,
        rules: &Rules,
        form: &FormData,
    ) -> Result<std::result::Result<Self, Vec<FieldFault>>> {
        let export = match Self::parse(web, rules, form) {
            Ok(export) => export,
            faults => return Ok(faults),
        };
        if let Some(group) = &export.board.group
            && let Some(fault) = fault_of_group(web, group).await?
        {
            let name = "group".into();
            return Ok(Err(vec![FieldFault { name, fault }]));
        }
        Ok(Ok(export))
    }

    fn parse(
        web: WebRef,
        rules: &Rules,
        form: &FormData,
    ) -> std::result::Result<Self, Vec<FieldFault>> {
        let reader = Reader::new(form);
        let top = reader.top();
        let by = measure(&top);
        let period = period(&top);
        if by == Some(Board::Order) && period != Some(Period::Day) {
            top.blame("period", Fault::OrderNeedsDay);
        }
        let date = top.require("date").day("date");
        let days = period.zip(date);
        let days = days.map(|(period, date)| period.holding(date, rules.week_start));
        if days.is_some_and(|days| !web.app.boards.keeps(days)) {
            top.blame("date", Fault::BoardNotKept);
        }
        let group = top.parsed("group", Fault::NotAGroupId);
        let least_value = top.number("least", ANY_NUMBER);
        if by == Some(Board::Order) && least_value.is_some() {
            top.blame("least", Fault::OrderHasNoMinimum);
        }
        let rows = top.require("rows").number("rows", 1..=MOST_BOARD_ROWS);

        let required = reader.finish(days.zip(rows))?;
        let (days, rows) = required.expect("a required field that gave nothing is at fault");
        Ok(Self {
            board: BoardRequest {
                by,
                period,
                date,
                group,
            },
            days,
            least_value: least_value.unwrap_or(0).into(),
            rows,
        })
    }
}

fn measure(top: &Row<'_>) -> Option<Board> {
    top.require("by")
        .checked("by", Fault::Missing, |text| match text {
            "days" => Some(Board::Days),
            "earned" => Some(Board::Earned),
            "amount" => Some(Board::Amount),
            "order" => Some(Board::Order),
            _ => None,
        })
}

fn period(top: &Row<'_>) -> Option<Period> {
    top.require("period")
        .checked("period", Fault::Missing, |text| match text {
            "day" => Some(Period::Day),
            "week" => Some(Period::Week),
            "month" => Some(Period::Month),
            _ => None,
        })
}

async fn fault_of_group(web: WebRef, id: &GroupId) -> Result<Option<Fault>> {
    let most = MOST_RANKED_MEMBERS;
    match web.app.groups.get(id).await {
        Ok(group) => Ok((group.size > most).then_some(Fault::GroupTooLarge { most })),
        Err(Error::UnknownGroup(_)) => Ok(Some(Fault::UnknownGroup)),
        Err(error) => Err(error.into()),
    }
}
