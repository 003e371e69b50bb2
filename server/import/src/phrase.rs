//! Text for the person who imports. The command prints the English, and the console has both.

/// One sentence or label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub english: String,
    pub chinese: String,
}

impl Phrase {
    /// For text that is the same in both languages, such as a value from the file.
    pub fn verbatim(text: impl ToString) -> Self {
        Self {
            english: text.to_string(),
            chinese: text.to_string(),
        }
    }
}

/// Makes a [`Phrase`] from two format strings.
macro_rules! say {
    ($english:literal, $chinese:literal) => {
        $crate::phrase::Phrase {
            english: format!($english),
            chinese: format!($chinese),
        }
    };
}
pub(crate) use say;

/// The start of a text from the source, in quotes. Control characters are escaped, because they
/// could drive a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 30;
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
