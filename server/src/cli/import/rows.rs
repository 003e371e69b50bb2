//! Rows of a file as users' days.

use std::{fs::File, io::Seek, sync::LazyLock};

use daybit_shared::wire::UserId;
use regex::Regex;

use super::columns::{Columns, plain};
use super::dates::{Order, OrderSurvey, Readings};
use super::table::{self, Options, Row};
use super::{faults::Faults, sender::Sender};
use crate::cli::{client::progress, export::unguarded};
use crate::zones::Zones;

static ROUNDED_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9][.,][0-9]+E\+[0-9]+$").expect("it is well formed"));

/// What a value cell says about its day.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Word(bool),
    /// One of Loop Habit Tracker's words.
    Loop(bool),
    Number(f64),
}

impl Mark {
    pub(super) fn of(cell: &str) -> Option<Self> {
        const YES: &str = "yes y true t x ok done checked checked_in made_up complete completed present success \
                           ✓ ✔ ✔️ √ ✅ 是 签到 已签 已签到 补签 已补签 已打卡 成功 完成 已完成";
        const NO: &str = " no n false f missed frozen absent failed skipped - ✗ ✘ × ❌ 否 未签 未签到 漏签 未打卡 失败 未完成";
        let word = cell.to_lowercase().replace(' ', "_");
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        match word.as_str() {
            "yes_manual" => Some(Self::Loop(true)),
            // Loop fills in YES_AUTO by itself, on the rest days of a weekly habit.
            "yes_auto" | "unknown" | "skip" => Some(Self::Loop(false)),
            _ if is_among(YES) || is_among(NO) => Some(Self::Word(is_among(YES))),
            _ => word
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Self::Number),
        }
    }

    /// In Loop's numbers, 1 is YES_AUTO, 2 is YES_MANUAL and 3 is SKIP.
    fn is_checked(self, is_loop: bool) -> bool {
        match self {
            Self::Word(is_checked) | Self::Loop(is_checked) => is_checked,
            Self::Number(number) => number > 0.0 && !(is_loop && [1.0, 3.0].contains(&number)),
        }
    }
}

struct Entry {
    user: UserId,
    readings: Readings,
    zone: Option<&'static str>,
    mark: Mark,
}

struct Source<'a> {
    file: &'a File,
    options: &'a Options,
    columns: Columns,
}

pub(super) async fn import(
    file: &File,
    options: &Options,
    mut faults: Faults,
    sender: &mut Sender<'_>,
) -> anyhow::Result<()> {
    let source = Source {
        file,
        options,
        columns: Columns::find(file, options)?,
    };
    let (mut survey, mut is_loop) = (OrderSurvey::default(), false);
    for row in source.rows("checking")? {
        let row = row?;
        match source.entry(&row) {
            Ok(Entry { readings, mark, .. }) => {
                survey.add(row.line, readings);
                let is_loops_number =
                    source.columns.has_loops_layout && matches!(mark, Mark::Number(2.0 | -1.0));
                is_loop |= source.columns.user.is_none()
                    && (matches!(mark, Mark::Loop(_)) || is_loops_number);
            }
            Err(fault) => faults.add(format_args!("line {}", row.line), fault),
        }
    }
    faults.allow_import("rows")?;
    let order: Order = options.date_order.map_or_else(|| survey.order(), Ok)?;

    let mut unchecked = 0_u64;
    for row in source.rows("importing")? {
        let Ok(Entry {
            user,
            readings,
            zone,
            mark,
        }) = source.entry(&row?)
        else {
            continue;
        };
        match readings.read(order).filter(|_| mark.is_checked(is_loop)) {
            Some(when) => sender.add(&user, when, zone).await?,
            None => unchecked += 1,
        }
    }
    if let Some(column) = source.columns.value.filter(|_| unchecked > 0) {
        eprintln!(
            "rows left out because column {} says that the day was not checked: {unchecked}",
            column + 1
        );
    }
    Ok(())
}

impl Source<'_> {
    /// The rows of data. Files that were joined end to end repeat their header.
    fn rows(
        &self,
        doing: &'static str,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
        let (
            Columns {
                first_line,
                header,
                date,
                delimiter,
                ..
            },
            mut file,
        ) = (&self.columns, self.file);
        let bar = progress(doing, Some(file.metadata()?.len()));
        let is_header = move |row: &Row| {
            header
                .get(*date)
                .is_some_and(|heading| *heading == plain(row.cell(*date)) && !heading.is_empty())
        };
        let rows = table::rows(file, self.options, *delimiter)?.inspect(move |row| {
            if row.as_ref().is_ok_and(|row| row.line % 4096 == 0) {
                bar.set_position(file.stream_position().unwrap_or_default());
            }
        });
        Ok(rows.filter(move |row| {
            !row.as_ref()
                .is_ok_and(|row| row.line < *first_line || is_header(row))
        }))
    }

    fn entry(&self, row: &Row) -> Result<Entry, String> {
        let Columns {
            user,
            date,
            zone,
            value,
            delimiter,
            ..
        } = self.columns;
        let mut inner_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        if inner_lines.any(|line| {
            line.split(char::from(delimiter))
                .nth(date)
                .is_some_and(|cell| Readings::of(cell.trim()).is_some())
        }) {
            return Err("a quote is not closed, and takes in the rows after it".into());
        }
        let quoted = |column| row.cell(column).chars().take(60).collect::<String>();
        let fits_order = |readings: &Readings| {
            self.options
                .date_order
                .is_none_or(|order| readings.read(order).is_some())
        };
        let readings = Readings::of(bare(row.cell(date))).filter(fits_order);
        let mark = |column| {
            let unclear = || {
                format!(
                    "`{}` does not say whether the day was checked; to ignore the column, pass --value-column none",
                    quoted(column)
                )
            };
            Mark::of(bare(row.cell(column))).ok_or_else(unclear)
        };
        let zone = zone
            .map(|column| bare(row.cell(column)))
            .filter(|name| !["", "NULL", "null", r"\N"].contains(name));
        Ok(Entry {
            readings: readings
                .ok_or_else(|| format!("`{}` is not a real date from 1970 on", quoted(date)))?,
            user: self
                .options
                .user
                .clone()
                .map_or_else(|| user_id(row.cell(user.unwrap_or_default())), Ok)?,
            zone: zone.map(Zones::name).transpose().map_err(|unknown| {
                format!("{unknown}; to ignore the column, pass --zone-column none")
            })?,
            mark: value.map_or(Ok(Mark::Word(true)), mark)?,
        })
    }
}

/// Without the `="007"` that keeps a spreadsheet from making a number of it, or quotes that a space before them hid.
fn bare(cell: &str) -> &str {
    cell.strip_prefix('=')
        .unwrap_or(cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell)
}

fn user_id(cell: &str) -> Result<UserId, String> {
    if ROUNDED_ID.is_match(cell) {
        return Err(format!(
            "a spreadsheet has rounded the user id to `{cell}`; save the column as text"
        ));
    }
    unguarded(bare(cell))
        .parse()
        .map_err(|error| format!("user: {error}"))
}
