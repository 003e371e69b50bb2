//! Keeps people's text from being run when a CSV file is opened.

use std::io::Write;

/// A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

/// It quotes every cell, for spreadsheets that also split at a semicolon.
pub(crate) fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out)
}

fn needs_guard(text: &str) -> bool {
    text.starts_with(FORMULA_STARTS) || text.starts_with(char::is_whitespace)
}

pub(crate) fn guarded(text: &str) -> String {
    if needs_guard(text) {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// Takes off what `guarded` put on.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
}
