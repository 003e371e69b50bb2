//! Finds a file's separator, and the row at which its table starts.

use anyhow::bail;

use super::across;
use super::header::{Header, chosen_columns, numbered_column};
use super::headings::{DATE, PERHAPS_USER, TIME, USER, is};
use super::rows::{Row, Rows};
use super::separator::Separator;
use crate::dates::{ParsedDate, is_written_date};
use crate::input::Input;
use crate::options::TableOptions;
use crate::phrase::quoted;
use crate::question::Question;

/// How far down a header may stand.
pub(super) const ROWS_LOOKED_AT: usize = 100;

/// The start of a table.
pub(super) struct TableStart {
    pub(super) separator: Separator,
    pub(super) layout: Layout,
    pub(super) header: Header,
    /// The first rows under the header.
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A column holds the dates.
    DatesDown,
    /// The same, but the first row is data already.
    NoHeader,
    /// The header holds the dates, as on an attendance sheet.
    DatesAcross,
    /// There are no days. Each row has a user's balances.
    Balances,
}

/// How much a row looks like the start. A title can have the word "date" in it too.
///
/// An earlier field outweighs all later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    has_user_column: bool,
    names_dates: bool,
    leads_to_dates: bool,
    has_several_cells: bool,
}

/// Finds a table of days.
pub(super) fn find(input: &Input, options: &TableOptions) -> anyhow::Result<TableStart> {
    let best = find_best(input, options, |row, next| judge(row, next, options))?;
    match (best, &options.date_column) {
        (Some(start), _) => Ok(start),
        (None, Some(choice)) => bail!("--date-column: there is no column {}", quoted(choice)),
        (None, None) => bail!(
            "no dates were found in the first {ROWS_LOOKED_AT} rows. \
             If a column has them, name it with --date-column"
        ),
    }
}

/// Tries each of the first rows with each separator. `judge` scores a row, given the one after it.
/// Of equally good ones, the first wins.
pub(super) fn find_best<S: Ord + Copy>(
    input: &Input,
    options: &TableOptions,
    judge: impl Fn(&Row, Option<&Row>) -> Option<(Layout, S)>,
) -> anyhow::Result<Option<TableStart>> {
    let mut best = None;
    let mut best_score = None;
    let mut read_error = None;
    let aligned = alignment(input, options)?;
    for separator in Separator::USUAL.into_iter().chain(aligned) {
        let mut rows = Vec::new();
        for row in Rows::new(input, options.encoding, &separator)?.take(ROWS_LOOKED_AT) {
            match row {
                Ok(row) if row.is_decoration() => {}
                Ok(row) => rows.push(row),
                Err(error) => {
                    read_error = Some(error);
                    break;
                }
            }
        }
        for start in 0..rows.len() {
            if let Some((layout, score)) = judge(&rows[start], rows.get(start + 1))
                && Some(score) > best_score
            {
                best_score = Some(score);
                best = Some(TableStart::new(&separator, layout, &rows[start..]));
            }
        }
    }
    match (best, read_error) {
        // The rows that could be read are too few to judge the columns by.
        (_, Some(error)) if error.is::<Question>() => Err(error),
        (None, Some(error)) => Err(error),
        (best, _) => Ok(best),
    }
}

impl TableStart {
    fn new(separator: &Separator, layout: Layout, rows: &[Row]) -> Self {
        let mut header = rows[0].clone();
        let mut data = &rows[1..];
        if layout == Layout::NoHeader {
            header.cells.fill(String::new());
            header.line -= 1;
            data = rows;
        }
        // Some programs end each row with a separator, but not the header.
        let width = header.cells.len();
        let has_one_more = |row: &Row| row.cells.len() == width + 1 && row.cell(width).is_empty();
        if data.len() > 1 && data.iter().all(has_one_more) {
            header.cells.push(String::new());
        }
        Self {
            separator: separator.clone(),
            layout,
            header: Header { row: header },
            rows: data.to_vec(),
        }
    }

    /// A few of a column's first cells, to show in a question.
    pub(super) fn sample(&self, column: usize) -> String {
        let cells = self
            .rows
            .iter()
            .take(2)
            .map(|row| quoted(row.value(column)));
        Vec::from_iter(cells).join(", ")
    }
}

fn alignment(input: &Input, options: &TableOptions) -> anyhow::Result<Option<Separator>> {
    let lines = Rows::new(input, options.encoding, &Separator::Box)?;
    let mut lines = lines.take(ROWS_LOOKED_AT).map_while(Result::ok);
    Ok(lines.find_map(|line| Separator::underlined_by(line.cell(0))))
}

/// `None` for a row at which no table can start.
fn judge(row: &Row, next: Option<&Row>, options: &TableOptions) -> Option<(Layout, Score)> {
    let user_columns = match options.user_column.as_deref() {
        Some(choice) => chosen_columns(row, choice),
        None => [USER.columns(row), PERHAPS_USER.columns(row)].concat(),
    };
    let has_user_column = !user_columns.is_empty();
    let choice = options.date_column.as_deref();
    let named = match choice {
        Some(choice) => chosen_columns(row, choice),
        None => [DATE.columns(row), row.columns_where(is_named_for_times)].concat(),
    };
    let holds_date = |row: &Row| {
        let mut cells = named.iter().map(|column| row.bare_cell(*column));
        cells.any(|cell| ParsedDate::parse(cell).is_some())
    };
    let is_above_dates = next.is_some_and(holds_date);
    let is_date_column = is_above_dates && !DATE.columns(row).is_empty();

    let (layout, names_dates, leads_to_dates) = if let Some(choice) = choice {
        let has_digits = row.cell(*named.first()?).contains(char::is_numeric);
        if has_digits && numbered_column(choice).is_some() {
            (Layout::NoHeader, true, is_above_dates || holds_date(row))
        } else {
            (Layout::DatesDown, true, is_above_dates)
        }
    } else if !is_date_column && next.is_some_and(|next| across::is_header(row, next)) {
        (Layout::DatesAcross, has_user_column, true)
    } else if !named.is_empty() {
        (Layout::DatesDown, true, is_above_dates)
    } else if row.cells.iter().any(|cell| is_written_date(cell)) {
        (Layout::NoHeader, false, false)
    } else if is_text_above_a_date(row, next?) {
        (Layout::DatesDown, false, true)
    } else {
        return None;
    };
    let score = Score {
        has_user_column,
        names_dates,
        leads_to_dates,
        has_several_cells: row.cells.len() > 1,
    };
    Some((layout, score))
}

/// False for a title, a note, or a whole line that was split with the wrong separator.
fn is_named_for_times(cell: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphabetic() || "_- ".contains(letter);
    let is_one_heading = cell.chars().all(is_plain) && cell.split(' ').count() <= 3;
    is_one_heading && is(cell, &TIME)
}

fn is_text_above_a_date(row: &Row, next: &Row) -> bool {
    let is_text = |cell: &str| !cell.is_empty() && !cell.contains(char::is_numeric);
    let mut columns = row.columns_where(is_text).into_iter();
    columns.any(|column| is_written_date(next.bare_cell(column)))
}
