//! What stands between the cells of a row, and the lines that database clients draw around them.

use std::{fmt, sync::LazyLock};

use regex::Regex;
use unicode_width::UnicodeWidthChar;

const BOX_SIDE: char = '│';

/// Like `+----+----+`, or `|:--|--:|` in Markdown.
static RULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[-+|=: ─-╿]*[-=─═]{2}[-+|=: ─-╿]*$").expect("it is well formed")
});

/// Like `(2 rows)`, `2 rows in set (0.00 sec)`, or the next prompt.
static FOOTER: LazyLock<Regex> = LazyLock::new(|| {
    let rows = r"\(?[0-9]+ (rows?|行记录|行受影响)( affected| selected\.| in set.*)?\)?";
    let prompt = r"(mysql|sqlite|MariaDB \[\w*\])>|\w+=[#>]|Time: [0-9.]+ ms";
    Regex::new(&format!("^({rows}|{prompt})$")).expect("it is well formed")
});

#[derive(Clone)]
pub(super) enum Separator {
    /// As in CSV, with quotes around a cell that holds it.
    Byte(u8),
    /// The `│` of a table that is drawn with lines.
    Box,
    /// Each cell starts at the same place on the screen in every row.
    Aligned { starts: Vec<usize> },
}

impl Separator {
    pub(super) const USUAL: [Self; 5] = [
        Self::Byte(b','),
        Self::Byte(b';'),
        Self::Byte(b'\t'),
        Self::Byte(b'|'),
        Self::Box,
    ];

    /// From a line like `-------  ----------`, which underlines each heading.
    pub(super) fn underlined_by(line: &str) -> Option<Self> {
        if !line.chars().all(|letter| matches!(letter, '-' | ' ')) {
            return None;
        }
        let gaps = line.match_indices(" -");
        let starts: Vec<_> = gaps.map(|(place, _)| place + 1).collect();
        (!starts.is_empty()).then_some(Self::Aligned { starts })
    }

    /// Takes no notice of quotes.
    pub(super) fn split<'l>(&self, line: &'l str) -> Vec<&'l str> {
        match self {
            Self::Byte(byte) => line.split(char::from(*byte)).collect(),
            Self::Box => line.split(BOX_SIDE).collect(),
            Self::Aligned { starts } => split_at_places(line, starts),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(byte) => write!(f, "{:?}", char::from(*byte)),
            Self::Box => write!(f, "{BOX_SIDE:?}"),
            Self::Aligned { .. } => f.write_str("spaces"),
        }
    }
}

/// A line that would be cut inside a word stays whole, and so is no row. A short line ends in empty
/// cells.
fn split_at_places<'l>(line: &'l str, starts: &[usize]) -> Vec<&'l str> {
    let mut cells = Vec::new();
    let mut starts = starts.iter().peekable();
    let mut cell_start = 0;
    let mut width = 0;
    for (index, letter) in line.char_indices() {
        if starts.next_if(|start| **start <= width).is_some() {
            let cell = &line[cell_start..index];
            if !cell.ends_with(' ') {
                return vec![line];
            }
            cells.push(cell);
            cell_start = index;
        }
        width += letter.width().unwrap_or_default();
    }
    cells.push(&line[cell_start..]);
    cells.extend(starts.map(|_| ""));
    cells
}

/// `text` is a row's cells, joined.
pub(super) fn is_decoration(text: &str) -> bool {
    RULE.is_match(text) || FOOTER.is_match(text)
}
