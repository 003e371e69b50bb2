//! CSV files that are meant to be opened in a spreadsheet.

use std::io::Write;

/// Without this at its start, Excel reads a file in the system's own code page.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The writer quotes every cell, for spreadsheets that also split at a semicolon.
pub(crate) fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out)
}
