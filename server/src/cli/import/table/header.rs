//! Finds a file's delimiter, and the row at which its table starts.

use anyhow::bail;

use super::headings::{DATE, USER};
use super::options::Options;
use super::rows::{Row, Rows};
use crate::cli::import::{dates::Readings, input::Input};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How far down a header may stand.
const ROWS_LOOKED_AT: usize = 100;

/// The start of a table.
pub(super) struct TableTop {
    pub(super) delimiter: u8,
    /// The header comes first. If the columns were given by number, there may be none.
    pub(super) rows: Vec<Row>,
}

/// How much a row looks like the header. A title can have the word "date" in it too.
///
/// An earlier field outweighs all later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    has_user_column: bool,
    leads_to_dates: bool,
    has_several_cells: bool,
}

/// Tries each of the first rows with each delimiter. Of equally good ones, the first wins.
pub(super) fn find(input: &Input, options: &Options) -> anyhow::Result<TableTop> {
    let mut best = None;
    let mut best_score = None;
    let mut read_error = None;
    for delimiter in DELIMITERS {
        let mut rows = Vec::new();
        for row in Rows::new(input, options.encoding, delimiter)?.take(ROWS_LOOKED_AT) {
            match row {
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
                best = Some(TableTop {
                    delimiter,
                    rows: rows[start..].to_vec(),
                });
            }
        }
    }
    if let Some(top) = best {
        return Ok(top);
    }
    if let Some(error) = read_error {
        return Err(error);
    }
    bail!(
        "no header with a date column was found. \
         Name or number the columns with --date-column and --user-column"
    )
}

/// `None`, which is less than any score, for a row with no date column.
fn score(row: &Row, next: Option<&Row>, options: &Options) -> Option<Score> {
    let date_columns = DATE.candidates(row, options.date_column.as_deref());
    let user_columns = USER.candidates(row, options.user_column.as_deref());
    let date_column = *date_columns.first()?;
    let holds_date = |row: &Row| Readings::of(row.cell(date_column)).is_some();
    let is_first_row_of_data = options.numbers_date_column() && holds_date(row);
    Some(Score {
        has_user_column: !user_columns.is_empty(),
        leads_to_dates: is_first_row_of_data || next.is_some_and(holds_date),
        has_several_cells: row.cells.len() > 1,
    })
}
