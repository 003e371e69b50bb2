//! Which column holds the day, going by the headings and by what stands under them.

use anyhow::Context;

use super::{heading_kind::has_word, headings::DATE, rows::Row};
use crate::dates::ParsedDate;

const DATE_WORDS: &str = "date day 日期";
pub(super) const TIME_WORDS: &str = "time timestamp at on ts 时间";

/// Dates of something else than a check-in.
const OTHER_DATES: &str = "updated update modified modify deleted birth birthday born register \
    registered registration signup joined join hire expiry expires expire due last first next \
    更新 修改 删除 出生 生日 注册 入职 过期";

/// Dates that may or may not be the check-in's.
const AMBIGUOUS_DATES: &str = "start end created create 开始 结束 创建";

/// The last of [`DATE`]'s groups that surely means the check-in. Later ones may be any time.
const RANK_OF_CHECK_IN_TIMES: usize = 3;

/// How well a column of dates fits. An earlier one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Known { rank: usize },
    NamedDate,
    AnyTime,
    ContentsOnly,
}

pub(super) fn find(header: &Row, data: &[Row]) -> anyhow::Result<usize> {
    let by_heading = DATE.candidates(header, None);
    let fit_of = |column: usize| fit(header.cell(column), column, data);
    let fits: Vec<_> = (0..header.cells.len()).map(fit_of).collect();
    let mut best = fits.iter().flatten().copied().min();

    // A heading like `date` over cells that cannot be read is an error to report, and no reason
    // to take another column's times.
    let has_date_heading = by_heading
        .iter()
        .any(|column| has_word(header.cell(*column), "date 日期"));
    if has_date_heading {
        best = best.filter(|best| *best <= Fit::NamedDate);
    }
    let found = match best {
        Some(best) => (0..fits.len())
            .filter(|column| fits[*column] == Some(best))
            .collect(),
        None => by_heading,
    };
    let column = DATE.only_one(header, &found)?;
    column.context("the header has no date column. Name one with --date-column")
}

/// `None` unless most of its cells are dates.
fn fit(heading: &str, column: usize, data: &[Row]) -> Option<Fit> {
    let is_mostly = |fits: fn(&str) -> bool| {
        let fitting = data.iter().filter(|row| fits(row.bare_cell(column)));
        fitting.count() * 2 > data.len()
    };
    if !is_mostly(|cell| ParsedDate::parse(cell).is_some()) {
        return None;
    }
    match DATE.rank(heading) {
        Some(rank) if rank <= RANK_OF_CHECK_IN_TIMES => Some(Fit::Known { rank }),
        Some(_) if has_word(heading, AMBIGUOUS_DATES) => Some(Fit::ContentsOnly),
        Some(_) => Some(Fit::AnyTime),
        None if has_word(heading, OTHER_DATES) => None,
        None if has_word(heading, AMBIGUOUS_DATES) => Some(Fit::ContentsOnly),
        None if has_word(heading, DATE_WORDS) => Some(Fit::NamedDate),
        // Without such a word, a number is more likely to be an id.
        None if has_word(heading, TIME_WORDS) || is_mostly(is_written_date) => {
            Some(Fit::ContentsOnly)
        }
        None => None,
    }
}

pub(super) fn is_named_for_dates(heading: &str) -> bool {
    DATE.rank(heading).is_some() || (is_one_heading(heading) && has_word(heading, DATE_WORDS))
}

/// False for a title, a note, or a whole line that was split with the wrong separator.
fn is_one_heading(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphabetic() || "_- ".contains(letter);
    text.chars().all(is_plain) && text.split(' ').count() <= 3
}

/// A date that is more than a number.
pub(super) fn is_written_date(cell: &str) -> bool {
    cell.parse::<f64>().is_err() && ParsedDate::parse(cell).is_some()
}
