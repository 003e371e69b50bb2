//! Finds blank names, and trims the invisible characters around pasted text.

use std::sync::LazyLock;

use regex::Regex;

/// Spaces, formatting characters, fillers, marks with no letter under them, and the blank of
/// Braille.
const INVISIBLE: &str = r"\s\p{Cf}\p{Default_Ignorable_Code_Point}\p{Mn}\p{Me}\x{2800}";

static VISIBLE_CHARACTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("[^{INVISIBLE}]")).expect("it is a valid class"));

pub(crate) fn is_visible(text: &str) -> bool {
    VISIBLE_CHARACTER.is_match(text)
}

/// Trims what a copy and paste tends to pick up at either end: quotes, commas, semicolons and
/// invisible characters.
pub(crate) fn without_strays(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        let draws_nothing = letter.is_control() || !is_visible(letter.encode_utf8(&mut [0; 4]));
        draws_nothing || "\"'`“”‘’,;".contains(letter)
    })
}

/// The name to store, or `None` for one that nobody could see.
pub(crate) fn unless_blank(name: &str) -> Option<String> {
    is_visible(name).then(|| name.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_needs_one_character_that_shows() {
        for blank in [
            "",
            " \u{3000}",
            "\u{200b}\u{200d}",
            "\u{3164}",
            "\u{2800}",
            "\u{301}",
        ] {
            assert_eq!(unless_blank(blank), None, "{blank:?}");
        }
        for name in ["早起", ".", "e\u{301}", "👩\u{200d}🚀", "❤\u{fe0f}"] {
            assert_eq!(unless_blank(name).as_deref(), Some(name));
        }
    }
}
