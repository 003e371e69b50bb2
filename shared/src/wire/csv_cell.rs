//! Keeps a spreadsheet from running people's text as a formula when it opens a CSV file.

/// A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

fn needs_escape(text: &str) -> bool {
    text.starts_with(FORMULA_STARTS) || text.starts_with(char::is_whitespace)
}

/// Puts an apostrophe before text that a spreadsheet would run.
pub fn escape_formula(text: &str) -> String {
    if needs_escape(text) {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// Takes off what [`escape_formula`] put on.
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_escape(text))
        .unwrap_or(cell)
}
