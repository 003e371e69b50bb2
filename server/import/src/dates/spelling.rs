//! Parts of a date, such as `March 2` or `Sunday`, which mean something only beside a whole one.

use std::sync::LazyLock;

use daybit_shared::Day;
use regex::Regex;

use super::date::named_month;
use super::{narrow, pattern};

const WEEKDAYS: [(&str, &str); 7] = [
    ("monday", "一"),
    ("tuesday", "二"),
    ("wednesday", "三"),
    ("thursday", "四"),
    ("friday", "五"),
    ("saturday", "六"),
    ("sunday", "天"),
];

/// Words that fit any date.
const FILLERS: [&str; 12] = [
    "st", "nd", "rd", "th", "of", "年", "月", "日", "号", "星", "期", "周",
];

/// A number, an English word, or any other sign that is no punctuation.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+|[a-z]+|[^\s\p{P}]"));

/// Like `2`, `2日`, `3/2`, `3月2日`, `2 Mar` or `Mar 2`.
static DAY_WITHOUT_YEAR: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
    let part = format!("(0?[1-9]|[12][0-9]|3[01]|{month})");
    pattern(&format!(r"(?i)^{part}([-/. 月]+{part})?[.日号]?$"))
});

/// Whether the text says nothing but parts of this date.
pub(crate) fn spells(text: &str, day: Day) -> bool {
    let tokens = tokens_of(text);
    !tokens.is_empty() && tokens.iter().all(|token| is_part_of(token, day))
}

/// Whether the text spells this date, with its day of the month.
pub(crate) fn names_day(text: &str, day: Day) -> bool {
    let is_day_number = |token: &String| token.parse() == Ok(day.number());
    spells(text, day) && tokens_of(text).iter().any(is_day_number)
}

pub(crate) fn is_day_without_year(text: &str) -> bool {
    DAY_WITHOUT_YEAR.is_match(text) && text.contains(char::is_numeric)
}

fn tokens_of(text: &str) -> Vec<String> {
    let text = String::from_iter(text.chars().map(narrow)).to_lowercase();
    let tokens = TOKEN.find_iter(&text);
    tokens.map(|token| token.as_str().into()).collect()
}

fn is_part_of(token: &str, day: Day) -> bool {
    let year = day.month().year();
    let month = day.month().number();
    if let Ok(number) = token.parse::<u32>() {
        let year_and_month = year * 100 + month;
        let whole_date = year_and_month * 100 + day.number();
        let parts = [year, year % 100, month, day.number()];
        return parts.contains(&number) || number == year_and_month || number == whole_date;
    }
    let (english, chinese) = WEEKDAYS[day.weekday().index() as usize];
    // A shorter word could be a mark, such as `T` or `no`.
    let is_weekday = token == chinese || (token.len() >= 2 && english.starts_with(token));
    let is_month = token.len() >= 3 && named_month(token) == Some(month);
    is_weekday || is_month || FILLERS.contains(&token)
}
