//! The first pass over a table of balances, which raises any question about it.

use std::collections::BTreeMap;

use anyhow::ensure;

use super::columns::{BalanceColumns, is_number};
use super::role::Role;
use crate::amount::DecimalMark;
use crate::dates::{DateOrder, OrderDetector, ParsedDate};
use crate::flag::FlagName;
use crate::input::Input;
use crate::phrase::{Phrase, quoted, say};
use crate::question::{Answer, Question};
use crate::table::headings::{DETAIL, PERSON, ROW_ID, is};
use crate::table::profile::Profile;
use crate::table::questions::which_decimal_mark;
use crate::table::rows::Row;
use crate::table::users::{digits_of_formatted, which_id_form};

/// How the table writes its numbers and dates.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub(super) decimal_mark: DecimalMark,
    pub(super) date_order: DateOrder,
}

pub(super) fn spelling_of(columns: &BalanceColumns<'_>, input: &Input) -> anyhow::Result<Spelling> {
    let options = columns.options;
    let mut numbers = BTreeMap::<usize, Profile>::new();
    let mut dates = OrderDetector::new();
    let mut first_date = None;
    for row in columns.data_rows(input, "checking")? {
        let row = row?;
        columns.require_same_table(&row)?;
        // The second pass reports the bad rows.
        if columns.require_lined_up(&row).is_err() {
            continue;
        }
        require_no_other_balance(columns, &row)?;
        let id = row.value(columns.user);
        if options.ids.is_none() && digits_of_formatted(id).is_some() {
            return Err(which_id_form(id).into());
        }
        for (column, role) in &columns.roles {
            let cell = row.value(*column);
            if *role != Role::EarnedOn {
                numbers.entry(*column).or_default().add(cell);
            } else if let Some(date) = ParsedDate::parse(cell) {
                dates.add(row.line, date);
                first_date.get_or_insert_with(|| cell.to_owned());
            }
        }
    }
    ensure!(
        columns.roles.values().any(|role| *role != Role::EarnedOn),
        "no column holds points, cards or an item"
    );
    Ok(Spelling {
        decimal_mark: match options.decimal_mark {
            Some(mark) => mark,
            None => decimal_mark_of(&numbers)?,
        },
        date_order: match options.date_order {
            Some(order) => order,
            None => dates.order(&first_date.unwrap_or_default())?,
        },
    })
}

/// Only its own column can show what `12.000` means, because a program may write each differently.
fn decimal_mark_of(columns: &BTreeMap<usize, Profile>) -> Result<DecimalMark, Question> {
    let first_shown = columns.values().find_map(Profile::decimal_mark);
    let mark = first_shown.unwrap_or(DecimalMark::Point);
    for column in columns.values() {
        if let Some(number) = &column.unclear_number
            && column.decimal_mark() != Some(mark)
        {
            return Err(which_decimal_mark(number));
        }
    }
    Ok(mark)
}

/// A balance that is left out now can never be imported, so little is passed over without a question.
fn require_no_other_balance(columns: &BalanceColumns<'_>, row: &Row) -> Result<(), Question> {
    for &column in &columns.unknown {
        let (heading, cell) = (columns.start.header.heading(column), row.value(column));
        let is_harmless = cell.is_empty()
            || (is(heading, &PERSON) && !is_number(cell))
            || (is(heading, &DETAIL) && !cell.contains(char::is_numeric))
            || is(heading, &ROW_ID);
        if !is_harmless {
            return Err(what_it_holds(columns, column, row));
        }
    }
    Ok(())
}

fn what_it_holds(columns: &BalanceColumns<'_>, column: usize, row: &Row) -> Question {
    let header = &columns.start.header;
    let name = header.name_for_flags(column);
    let (label, cell, line) = (header.label(column), quoted(row.value(column)), row.line);
    let text = say!(
        "Column {label} holds {cell} on line {line}. What is it?",
        "列 {label} 在第 {line} 行的内容是 {cell}。它是什么？"
    );
    let mut roles = Role::suggested_by(header.heading(column), columns.catalog);
    if roles.is_empty() {
        roles = vec![Role::Points, Role::Cards, Role::EarnedOn];
    }
    roles.retain(|role| columns.roles.values().all(|taken| taken != role));
    let answer = |role| {
        Answer::new(
            FlagName::Column.with(format!("{name}={role}")),
            meaning(role),
        )
    };
    let mut answers = Vec::from_iter(roles.iter().map(answer));
    answers.push(Answer::typed_after(
        FlagName::Column.with(format!("{name}=items.")),
        "ID",
        say!(
            "An item, which must be in the catalog first",
            "某件物品，须先加入目录"
        ),
    ));
    answers.push(Answer::new(
        FlagName::IgnoreColumn.with(&name),
        say!("Nothing to import", "无需导入"),
    ));
    Question::new(text, answers)
}

fn meaning(role: &Role) -> Phrase {
    match role {
        Role::Points => say!("The user's points", "用户的积分"),
        Role::Cards => say!("The user's make-up cards", "用户的补签卡"),
        Role::Item(item) => say!("How many the user has of `{item}`", "`{item}` 的数量"),
        Role::EarnedOn => say!("The day on which the points were earned", "获得积分的日期"),
    }
}
