//! Keeps people's text from being run when a CSV file is opened.

/// A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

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
