//! Reads a list of codes, one a line, as people paste it and as spreadsheets save it.
//!
//! A wrong code is found out only when a user tries to spend it. So one doubtful line refuses the
//! whole list.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::LazyLock;

use daybit_app::console::{CodesFault, LineFault};
use daybit_import::Input;
use daybit_shared::{Code, CodeError};
use regex::Regex;

use crate::rules::limits::MOST_CODES_IN_A_REQUEST;
use crate::support::visible_text::is_visible;

/// A spreadsheet keeps this many digits of a number, and makes the rest zeros.
const DIGITS_KEPT: usize = 15;
/// Fewer long numbers than this may all end in zeros by chance.
const ENOUGH_LONG_NUMBERS: usize = 5;
/// If more lines than this have an odd length, the codes simply vary.
const MOST_NOTES: usize = 3;

static LINE_END: LazyLock<Regex> = LazyLock::new(|| regex(r"\r\n|\r|\n"));
/// The marks that a chat puts around a list, and the line that tells Excel the separator.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| regex("(?i)^(```|sep=)"));
/// A quoted cell, perhaps as the formula `="007"`, or else all up to a separator.
static CELL: LazyLock<Regex> =
    LazyLock::new(|| regex(r#" *=?"(?<quoted>(?:[^"]|"")*)"|[^,;\t，；]+"#));
/// Like `1.23E+15`, `1234.00`, `1,234,567`, `#####` and `#N/A`.
static MANGLED: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(\d([.,]\d+)?[Ee]\+\d+|\d+\.0+|[1-9]\d{0,2}(,\d{3})+|#+|#(N/A|NAME\?|(NUM|REF|VALUE)!))$",
    )
});
/// Only known words make a heading, since a code may well be `WELCOME-CODE`.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?ix)^(
            ((card|code|coupon|discount|gift|id|key|link|no\.?|number|pin|promo|redeem|redemption
              |serial|url|voucher)s?[\ _-]?)+
            | \p{Han}*(码|碼|券|卡号|卡密|编号|序列号|链接)
        )[:：]?$",
    )
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is a valid pattern")
}

#[derive(Default)]
pub(super) struct CodeList {
    pub(super) codes: Vec<Code>,
    pub(super) heading: Option<String>,
    /// The line of each code.
    lines: Vec<usize>,
}

impl CodeList {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, CodesFault> {
        let mut utf8 = Vec::new();
        let decoding = Input::text_of(bytes).read_to_end(&mut utf8);
        decoding.expect("it reads from memory");
        let mut list = Self::default();
        for (line, text) in (1..).zip(LINE_END.split(&String::from_utf8_lossy(&utf8))) {
            list.add_line(line, text)
                .map_err(|fault| CodesFault::InLine { line, fault })?;
            if list.codes.len() > MOST_CODES_IN_A_REQUEST {
                let most = MOST_CODES_IN_A_REQUEST;
                return Err(CodesFault::TooMany { most });
            }
        }
        if let Some(line) = list.line_of_note() {
            let fault = LineFault::Note;
            return Err(CodesFault::InLine { line, fault });
        }
        if list.has_lost_digits() {
            return Err(CodesFault::DigitsLost);
        }
        Ok(list)
    }

    fn add_line(&mut self, line: usize, text: &str) -> Result<(), LineFault> {
        let Some(cell) = only_cell(text)? else {
            return Ok(());
        };
        if HEADING.is_match(&cell) {
            return self.add_heading(cell);
        }
        let code = Code::try_from(cell).map_err(|error| match error {
            CodeError::TooLong => LineFault::TooLong,
            CodeError::Empty | CodeError::ControlCharacter => LineFault::NotText,
        });
        self.codes.push(code?);
        self.lines.push(line);
        Ok(())
    }

    /// Files that were joined have the same heading more than once.
    fn add_heading(&mut self, heading: String) -> Result<(), LineFault> {
        match &self.heading {
            None if self.codes.is_empty() => self.heading = Some(heading),
            Some(first) if first.eq_ignore_ascii_case(&heading) => {}
            _ => return Err(LineFault::LateHeading),
        }
        Ok(())
    }

    /// A line that is unlike the others, as a title, a total or an unknown heading is.
    fn line_of_note(&self) -> Option<usize> {
        let codes = Vec::from_iter(self.codes.iter().map(Code::expose));
        let index = first_in_words(&codes).or_else(|| first_of_odd_length(&codes))?;
        Some(self.lines[index])
    }

    fn has_lost_digits(&self) -> bool {
        let codes = self.codes.iter().map(Code::expose);
        let long = Vec::from_iter(codes.filter(|code| code.len() > DIGITS_KEPT && is_number(code)));
        let ends_in_zeros = |code: &&str| code[DIGITS_KEPT..].bytes().all(|digit| digit == b'0');
        long.len() >= ENOUGH_LONG_NUMBERS && long.iter().all(ends_in_zeros)
    }
}

/// `None` if no code reads as words, or if they all do.
fn first_in_words(codes: &[&str]) -> Option<usize> {
    let has_words = |code: &&str| code.contains(' ') || !code.is_ascii();
    let first = codes.iter().position(has_words);
    first.filter(|_| !codes.iter().all(has_words))
}

/// `None` unless most codes have one length, and only a few have another.
fn first_of_odd_length(codes: &[&str]) -> Option<usize> {
    let mut by_length = codes.to_vec();
    by_length.sort_by_key(|code| code.len());
    let usual = *by_length.get(codes.len() / 2)?;
    let of_usual_length = codes.iter().filter(|code| code.len() == usual.len());
    if 2 * of_usual_length.count() <= codes.len() {
        return None;
    }
    // In a numbered series, `GIFT-10` is longer than `GIFT-9`.
    let is_odd = |code: &&str| code.len() != usual.len() && stem(code) != stem(usual);
    let odd = BTreeSet::from_iter(codes.iter().copied().filter(is_odd));
    let first = codes.iter().position(is_odd);
    first.filter(|_| odd.len() <= MOST_NOTES)
}

fn stem(code: &str) -> &str {
    code.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// `None` if the line is blank. Empty cells beside the one are passed over.
fn only_cell(line: &str) -> Result<Option<String>, LineFault> {
    if line.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(LineFault::NotText);
    }
    let line = trimmed(line);
    if MARKUP.is_match(line) {
        return Ok(None);
    }
    // This comes before the cells, because such a number may have a decimal comma.
    require_intact(line)?;
    let mut cells = Vec::new();
    for found in CELL.captures_iter(line) {
        let cell = match found.name("quoted") {
            Some(quoted) => quoted.as_str().replace("\"\"", "\""),
            None if trimmed(&found[0]).starts_with('"') => return Err(LineFault::OpenQuote),
            None => found[0].into(),
        };
        cells.push(trimmed(&cell).to_owned());
    }
    cells.retain(|cell| !cell.is_empty());
    match &cells[..] {
        [] => Ok(None),
        [cell] => require_intact(cell).map(|()| Some(without_text_mark(cell).into())),
        _ => Err(LineFault::SeveralColumns),
    }
}

fn require_intact(cell: &str) -> Result<(), LineFault> {
    if MANGLED.is_match(cell) {
        return Err(LineFault::Mangled);
    }
    Ok(())
}

/// An apostrophe tells a spreadsheet to keep a number's leading zeros.
fn without_text_mark(cell: &str) -> &str {
    let number = cell.strip_prefix('\'').filter(|rest| is_number(rest));
    number.unwrap_or(cell)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| !is_visible(letter.encode_utf8(&mut [0; 4])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(bytes: impl AsRef<[u8]>) -> Vec<String> {
        let list = CodeList::read(bytes.as_ref()).unwrap();
        list.codes.iter().map(|code| code.expose().into()).collect()
    }

    fn fault(bytes: impl AsRef<[u8]>) -> CodesFault {
        CodeList::read(bytes.as_ref()).err().unwrap()
    }

    #[test]
    fn every_way_of_saving_a_list_gives_the_same_codes() {
        for text in [
            "007\nAb-1",
            "\u{feff}code\r\n007\r\nAb-1\r\n",
            "\r 007\u{a0}\r\r\u{200b}Ab-1\t\r",
            "\"Coupon Code\"\n\"007\"\n\"\"\n\"Ab-1\"\n",
            "券码,,\n007,,\n,,\nAb-1,,\n",
            "sep=;\n;voucher_code\n\"\";\"007\"\n;Ab-1",
            "code\n=\"007\"\n\u{feff}CODE\nAb-1",
            "'007\nAb-1",
            "```csv\n007\nAb-1\n```",
        ] {
            assert_eq!(codes(text), ["007", "Ab-1"], "{text:?}");
        }
        let units = || "\u{feff}券码\r\n007\r\nAb-1".encode_utf16();
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                codes(Vec::from_iter(units().flat_map(to_bytes))),
                ["007", "Ab-1"]
            );
        }
    }

    #[test]
    fn a_code_that_only_resembles_something_else_is_kept() {
        for code in [
            "WELCOME-CODE",
            "CODE1",
            "12E45",
            "https://a.example/?c=1&d=2",
            "新年快乐",
        ] {
            assert_eq!(codes(code), [code]);
        }
        assert_eq!(codes("AB 12\nCD 34"), ["AB 12", "CD 34"]);
        for list in [
            "GIFT-8 GIFT-9 GIFT-10",
            "WELCOME SAVE10",
            "a b c d e ff gg hh ii",
        ] {
            assert_eq!(codes(list.replace(' ', "\n")).join(" "), list);
        }
        assert_eq!(codes(r#""a,""b""""#), [r#"a,"b""#]);
    }

    #[test]
    fn a_doubtful_line_is_named() {
        for (text, line, wanted) in [
            ("A1\r\n\r\nB2,2026-12-31", 3, LineFault::SeveralColumns),
            ("\"A1\"\t\"B2\"", 1, LineFault::SeveralColumns),
            ("A1\n1.23E+15", 2, LineFault::Mangled),
            ("1,23457E+15", 1, LineFault::Mangled),
            ("\"1,234,567\"", 1, LineFault::Mangled),
            ("123456.0,", 1, LineFault::Mangled),
            ("\"A1\nB2\"", 1, LineFault::OpenQuote),
            ("\nAugust's batch\nA1", 2, LineFault::Note),
            ("A1\nB2\n\nTotal: 2", 4, LineFault::Note),
            ("Batch 7\nA1\nB2\nTotal 2", 1, LineFault::Note),
            ("A1\nBatch 8\nB2", 2, LineFault::Note),
            ("CDKEY\nQWXZTY\nPLMKJH", 1, LineFault::Note),
            ("coupon_sn\n0071\n0082", 1, LineFault::Note),
            ("Sheet1\nA1B2C3D4\nE5F6G7H8", 1, LineFault::Note),
            ("A1B2C3D4\nE5F6G7H8\n2", 3, LineFault::Note),
            ("code\nA1\nGIFT-CARD", 3, LineFault::LateHeading),
            ("Shop: A\nDate: today\ncode\nA1", 3, LineFault::LateHeading),
            ("PK\u{3}\u{4}\0", 1, LineFault::NotText),
            (&"A".repeat(501), 1, LineFault::TooLong),
        ] {
            assert_eq!(
                fault(text),
                CodesFault::InLine {
                    line,
                    fault: wanted
                },
                "{text:?}"
            );
        }
        let (gbk, ..) = encoding_rs::GBK.encode("券码\nA1");
        assert_eq!(
            fault(gbk),
            CodesFault::InLine {
                line: 1,
                fault: LineFault::NotText
            }
        );
    }

    #[test]
    fn long_numbers_that_all_end_in_zero_have_lost_digits() {
        let rounded = String::from_iter((1..=5).map(|digit| format!("12345678901234{digit}0\n")));
        assert_eq!(fault(&rounded), CodesFault::DigitsLost);
        assert_eq!(codes(rounded + "1234567890123456").len(), 6);
    }
}
