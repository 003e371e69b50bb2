//! Rows of a file as users' days.

use std::{fs::File, io::Seek, sync::LazyLock};

use daybit_shared::wire::UserId;
use regex::Regex;

use super::columns::{Columns, plain};
use super::dates::{Order, OrderSurvey, Readings};
use super::table::{self, Options, Row};
use super::{faults::Faults, mark::Mark, sender::Sender};
use crate::cli::{export::unguarded, progress};
use crate::zones::Zones;

static ROUNDED_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[0-9][.,][0-9]+E\+[0-9]+$").expect("it is well formed"));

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
    let (mut survey, mut is_loop) = (OrderSurvey::new(), false);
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
        let bar = progress::bar(doing, file.metadata()?.len());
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
