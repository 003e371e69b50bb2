//! Finds a file's separator, and the row at which its table starts.

use anyhow::bail;

use super::date_column::{is_named_for_dates, is_written_date};
use super::headings::{DATE, USER};
use super::options::TableOptions;
use super::rows::{Row, Rows};
use super::separator::Separator;
use crate::{dates::ParsedDate, input::Input};

/// How far down a header may stand.
const ROWS_LOOKED_AT: usize = 100;

/// The start of a table.
pub(super) struct TableStart {
    pub(super) separator: Separator,
    /// The header comes first. If the columns were given by number, there may be none.
    pub(super) rows: Vec<Row>,
}

/// How much a row looks like the header. A title can have the word "date" in it too.
///
/// An earlier field outweighs all later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    has_user_column: bool,
    names_dates: bool,
    leads_to_dates: bool,
    has_several_cells: bool,
}

/// Tries each of the first rows with each separator. Of equally good ones, the first wins.
pub(super) fn find(input: &Input, options: &TableOptions) -> anyhow::Result<TableStart> {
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
            let score = score(&rows[start], rows.get(start + 1), options);
            if score > best_score {
                best_score = score;
                best = Some(TableStart {
                    separator: separator.clone(),
                    rows: rows[start..].to_vec(),
                });
            }
        }
    }
    if let Some(start_of_table) = best {
        return Ok(start_of_table);
    }
    if let Some(error) = read_error {
        return Err(error);
    }
    bail!(
        "no header with a date column was found. \
         Name or number the columns with --date-column and --user-column"
    )
}

fn alignment(input: &Input, options: &TableOptions) -> anyhow::Result<Option<Separator>> {
    let lines = Rows::new(input, options.encoding, &Separator::Box)?;
    let mut lines = lines.take(ROWS_LOOKED_AT).map_while(Result::ok);
    Ok(lines.find_map(|line| Separator::underlined_by(line.cell(0))))
}

/// `None`, which is less than any score, for a row with no date column.
fn score(row: &Row, next: Option<&Row>, options: &TableOptions) -> Option<Score> {
    let named = match options.date_column.as_deref() {
        Some(choice) => DATE.candidates(row, Some(choice)),
        None => row.columns_where(is_named_for_dates),
    };
    let holds_date = |row: &Row| {
        let mut cells = named.iter().map(|column| row.bare_cell(*column));
        cells.any(|cell| ParsedDate::parse(cell).is_some())
    };
    let leads_to_dates = if named.is_empty() {
        if options.date_column.is_some() || !is_text_above_a_date(row, next?) {
            return None;
        }
        true
    } else {
        let is_first_row_of_data = options.numbers_date_column() && holds_date(row);
        is_first_row_of_data || next.is_some_and(holds_date)
    };
    let user_columns = USER.candidates(row, options.user_column.as_deref());
    Some(Score {
        has_user_column: !user_columns.is_empty(),
        names_dates: !named.is_empty(),
        leads_to_dates,
        has_several_cells: row.cells.len() > 1,
    })
}

fn is_text_above_a_date(row: &Row, next: &Row) -> bool {
    let is_text = |cell: &str| !cell.is_empty() && !cell.contains(char::is_numeric);
    let mut columns = row.columns_where(is_text).into_iter();
    !row.cells.iter().any(|cell| is_written_date(cell))
        && columns.any(|column| is_written_date(next.bare_cell(column)))
}
