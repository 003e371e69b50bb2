//! Says how a table was read, with a line for each column.

use daybit_shared::Status;

use super::columns::Dates;
use super::decision::{Decision, Surveyed, ValueColumn};
use super::profile::{Kind, sample_of};
use super::start::Layout;
use super::users::UserSource;
use super::value::NumberMeaning;
use crate::amount::Amount;
use crate::dates::DateOrder;
use crate::phrase::{Phrase, say};
use crate::sink::Mark;

pub(super) fn lines(table: Surveyed<'_>, decision: &Decision, order: DateOrder) -> Vec<Phrase> {
    let Surveyed { columns, survey } = table;
    let (rows, separator, line) = (survey.rows, &columns.separator, columns.header.row.line);
    let mut lines = vec![match columns.layout {
        Layout::NoHeader => say!(
            "rows read: {rows}, with {separator} between cells and no header",
            "已读取 {rows} 行，没有表头"
        ),
        Layout::DatesDown | Layout::DatesAcross | Layout::Balances => say!(
            "rows read: {rows}, with {separator} between cells and the header on line {line}",
            "已读取 {rows} 行，表头在第 {line} 行"
        ),
    }];
    for column in 0..columns.width {
        if let Some(Phrase { english, chinese }) = use_of(table, decision, column) {
            let label = columns.header.label(column);
            lines.push(say!(
                "  column {label}: {english}",
                "  列 {label}：{chinese}"
            ));
        }
        if let Some(value) = decision.value.filter(|value| value.column == column) {
            lines.extend(meanings(table, value));
        }
    }
    if let (Dates::Across(days), Some(value)) = (&columns.dates, decision.value) {
        let dates = days.iter().filter_map(|day| day.date.in_order(order));
        let dates = Vec::from_iter(dates.map(|when| when.written_day()));
        if let (Some(first), Some(last)) = (dates.first(), dates.last()) {
            let count = dates.len();
            lines.push(say!(
                "  days across the top: {count}, from {first} to {last}",
                "  表头中有 {count} 天，从 {first} 到 {last}"
            ));
        }
        lines.extend(meanings(table, value));
    }
    if let UserSource::Given(user) = &columns.user {
        lines.push(say!(
            "  every row is user {user}'s",
            "  每一行都属于用户 {user}"
        ));
    }
    if decision.value.is_none() {
        lines.push(say!("  every row is a checked day", "  每一行都算签到"));
    }
    if let count @ 1.. = survey.rows_left_out {
        lines.push(say!(
            "rows left out by --where: {count}",
            "不符合条件而未导入的行：{count}"
        ));
    }
    lines
}

/// `None` for a column that needs no line of its own.
fn use_of(table: Surveyed<'_>, decision: &Decision, column: usize) -> Option<Phrase> {
    let columns = table.columns;
    Some(match Some(column) {
        _ if columns.dates.has_column(column) => match columns.dates {
            Dates::Down(_) => say!("the day", "日期"),
            Dates::Across(_) => return None,
        },
        this if this == columns.user.column() => say!("the user", "用户"),
        this if this == columns.zone => say!("the user's zone", "用户的时区"),
        _ if columns.ignored.contains(&column) => say!("passed over, as asked", "已按要求略过"),
        this if this == decision.value.map(|value| value.column) => {
            match decision.value?.format.numbers {
                NumberMeaning::Loop => say!(
                    "whether the day was checked, in Loop Habit Tracker's codes",
                    "当天是否签到，按 Loop 习惯记录的编码"
                ),
                _ => say!("whether the day was checked", "当天是否签到"),
            }
        }
        _ if columns.conditions.has_column(column) => {
            let sample = table.profile(column).sample();
            say!("only the rows with {sample}", "只保留值为 {sample} 的行")
        }
        _ => {
            let is_blank = !table.profile(column).has_any(|kind| kind != Kind::Blank);
            if is_blank && columns.header.heading(column).is_empty() {
                return None;
            }
            decision.passed_over.get(&column)?.reason()
        }
    })
}

/// Says which values mean what.
fn meanings(table: Surveyed<'_>, value: ValueColumn) -> Vec<Phrase> {
    let least = value.at_least;
    let profile = table.profile(value.column);
    let mut groups: Vec<(Phrase, Vec<_>)> = Vec::new();
    for counted in profile.values() {
        let meaning = match value.format.mark(&counted.text) {
            Some(Mark::Status(Status::Frozen)) => say!("frozen", "已保护"),
            Some(Mark::Status(Status::Excused)) => say!("excused", "免签"),
            Some(Mark::Amount(_)) if least > Amount::ZERO => say!(
                "checked if the day's sum is at least {least}",
                "当天合计达到 {least} 算签到"
            ),
            Some(_) => say!("checked", "已签到"),
            None => say!("not checked", "未签到"),
        };
        match groups.iter_mut().find(|(other, _)| *other == meaning) {
            Some((_, values)) => values.push(counted),
            None => groups.push((meaning, vec![counted])),
        }
    }
    let line = |(Phrase { english, chinese }, values): (Phrase, Vec<_>)| {
        let sample = sample_of(&values, profile.is_complete());
        say!("    {english}: {sample}", "    {chinese}：{sample}")
    };
    groups.into_iter().map(line).collect()
}
