//! CSV files that are meant to be opened in a spreadsheet.

use std::io::Write;

/// The writer quotes every cell, for spreadsheets that also split at a semicolon.
pub(crate) fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out)
}
