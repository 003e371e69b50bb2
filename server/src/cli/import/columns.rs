//! Finds a file's separator, its header and the columns that matter.

use std::fs::File;

use anyhow::{Context, bail, ensure};

use super::table::{self, Options, Row};
use super::{dates::Readings, mark::Mark};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How far down a header may stand.
const ROWS_LOOKED_AT: usize = 100;

/// Headings in lower case, without spaces or punctuation. Those of an earlier group win.
struct Kind {
    flag: &'static str,
    headings: &'static [&'static str],
}

const USER: Kind = Kind {
    flag: "--user-column",
    headings: &[
        "userid uid memberid accountid customerid playerid openid employeeid studentid personid \
         用户id 用户编号 会员id 会员编号 用戶id",
        "user username member account customer player login email employee student person \
         员工 用户 用户名 账号 帐号 会员 工号 学号 用戶",
        "id name 姓名 编号",
    ],
};
const DATE: Kind = Kind {
    flag: "--date-column",
    headings: &[
        "checkindate checkinday signindate signdate checkedon 签到日期 打卡日期 簽到日期",
        "date 日期",
        "day",
        "checkintime checkinat checkedat checkedinat signintime signtime 签到时间 打卡时间",
        "timestamp datetime time when createdat createtime created 时间 创建时间",
    ],
};
const ZONE: Kind = Kind {
    flag: "--zone-column",
    headings: &["zone timezone tz 时区"],
};
const VALUE: Kind = Kind {
    flag: "--value-column",
    headings: &[
        "value checked checkedin signed signedin done completed attended present checkin issigned ischecked \
         是否打卡 是否签到 已签到 签到 签到状态 打卡",
        "status 状态 值",
    ],
};

/// Headings that tell nothing about who checked in, or whether they did.
const IDLE: &str =
    " id no index row note notes comment comments remark remarks memo 序号 编号 备注";

pub(super) struct Columns {
    pub(super) delimiter: u8,
    /// Rows before this line are the header and what stands above it.
    pub(super) first_line: u64,
    pub(super) header: Vec<String>,
    pub(super) user: Option<usize>,
    pub(super) date: usize,
    pub(super) zone: Option<usize>,
    pub(super) value: Option<usize>,
    /// Loop Habit Tracker names its columns after habits, and ends each line with a separator.
    pub(super) has_loops_layout: bool,
}

pub(super) fn plain(heading: &str) -> String {
    // A unit or a format in brackets is no part of the name.
    let name = heading.split(['(', '（']).next().unwrap_or_default();
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn number(flag: &Option<String>) -> Option<usize> {
    flag.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
}

impl Kind {
    /// The columns that fit best, and the group of headings that they are in.
    fn matches(&self, row: &Row, flag: &Option<String>) -> (Vec<usize>, usize) {
        let fitting = |fits: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..row.cells.len()).filter(|column| fits(row.cell(*column))))
        };
        if let Some(column) = number(flag) {
            return (
                Vec::from_iter((column < row.cells.len()).then_some(column)),
                0,
            );
        }
        if let Some(name) = flag {
            let exact = fitting(&|cell| cell == name);
            return (
                if exact.is_empty() {
                    fitting(&|cell| plain(cell) == plain(name))
                } else {
                    exact
                },
                0,
            );
        }
        let in_group =
            |group: &&str| fitting(&|cell| group.split(' ').any(|heading| heading == plain(cell)));
        self.headings
            .iter()
            .map(in_group)
            .zip(0..)
            .find(|(found, _)| !found.is_empty())
            .unwrap_or_default()
    }

    fn column(&self, header: &Row, flag: &Option<String>) -> anyhow::Result<Option<usize>> {
        let (name, line) = (self.flag, header.line);
        match (&self.matches(header, flag).0[..], flag) {
            (_, Some(none)) if none == "none" => Ok(None),
            ([], Some(wanted)) => bail!(
                "{name}: line {line} has no column {wanted:?}; it has {:?}",
                header.cells
            ),
            ([one, other, ..], _) => {
                let [one, other] = [one, other]
                    .map(|column| format!("{} ({:?})", column + 1, header.cell(*column)));
                bail!("columns {one} and {other} both fit. Choose one with {name}")
            }
            (found, _) => Ok(found.first().copied()),
        }
    }
}

impl Columns {
    pub(super) fn find(file: &File, options: &Options) -> anyhow::Result<Self> {
        let (mut best, mut unreadable) = (None::<([bool; 3], u8, Vec<Row>)>, None);
        for delimiter in DELIMITERS {
            let rows = table::rows(file, options, delimiter)?.take(ROWS_LOOKED_AT);
            let mut rows: Vec<_> = rows
                .map_while(|row| row.map_err(|error| unreadable = Some(error)).ok())
                .collect();
            let scores =
                (0..rows.len()).filter_map(|index| Some((score(&rows[index..], options)?, index)));
            if let Some((score, index)) = scores.rev().max_by_key(|(score, _)| *score)
                && best.as_ref().is_none_or(|(highest, ..)| score > *highest)
            {
                best = Some((score, delimiter, rows.split_off(index)));
            }
        }
        let Some((_, delimiter, rows)) = best else {
            unreadable.map_or(Ok(()), Err)?;
            bail!(
                "no header with a date column was found. Name or number the columns with --date-column and --user-column"
            );
        };
        Self::of(delimiter, &rows, options)
    }

    /// `rows` start with the header, or with the first row of data if the columns were given by number.
    fn of(delimiter: u8, rows: &[Row], options: &Options) -> anyhow::Result<Self> {
        let header = &rows[0];
        let date = DATE
            .column(header, &options.date_column)?
            .context("the header has no date column")?;
        let user = if options.user.is_some() {
            let (found, group) = USER.matches(header, &None);
            ensure!(
                found.is_empty() || group + 1 == USER.headings.len(),
                "the file has a user column, so leave out --user"
            );
            None
        } else {
            let found = USER.column(header, &options.user_column)?;
            Some(found.context(
                "the file has no user column. Say whose days these are with --user, or name one with --user-column",
            )?)
        };
        let is_data = header
            .cell(date)
            .contains(|letter: char| letter.is_ascii_digit())
            && number(&options.date_column).is_some();
        let mut columns = Self {
            delimiter,
            first_line: header.line + u64::from(!is_data),
            header: if is_data {
                Vec::new()
            } else {
                header.cells.iter().map(|cell| plain(cell)).collect()
            },
            user,
            date,
            zone: ZONE.column(header, &options.zone_column)?,
            value: VALUE.column(header, &options.value_column)?,
            has_loops_layout: false,
        };
        if options.value_column.is_none() && columns.value.is_none() {
            columns.find_value(header, &rows[usize::from(!is_data)..])?;
        }
        if let (Some(user), None, Some(other)) = (
            user,
            &options.user_column,
            columns.unexplained(header).next(),
        ) {
            let (heading, other) = (header.cell(user), header.cell(other));
            ensure!(
                !is_idle(heading),
                "{heading:?} may only number the rows, with the user in {other:?}. Say which with --user-column"
            );
        }
        Ok(columns)
    }

    /// The columns that have no part yet, and could have one.
    fn unexplained(&self, header: &Row) -> impl Iterator<Item = usize> {
        let taken = [self.user, Some(self.date), self.zone, self.value];
        (0..header.cells.len()).filter(move |column| {
            !taken.contains(&Some(*column))
                && (self.header.is_empty() || !is_idle(header.cell(*column)))
        })
    }

    /// Looks for a column that says whether a day was checked, under a heading that is not known.
    fn find_value(&mut self, header: &Row, data: &[Row]) -> anyhow::Result<()> {
        let holds_marks = |column: &usize| {
            let cells = data
                .iter()
                .map(|row| row.cell(*column))
                .filter(|cell| !cell.is_empty());
            let marks = cells
                .map(Mark::of)
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default();
            // Beside a user column, numbers are more likely to be points.
            marks.iter().any(|mark| {
                self.user.is_none() || matches!(mark, Mark::Word(false) | Mark::Loop(_))
            })
        };
        let found: Vec<_> = self.unexplained(header).filter(holds_marks).collect();
        // One person's file names the column after their habit. In others it may be about something else.
        ensure!(
            found.len() <= usize::from(self.user.is_none()),
            "a column may say whether the day was checked: {:?}. Name it with --value-column, or pass --value-column none",
            found
                .iter()
                .map(|column| format!("{} ({})", column + 1, header.cell(*column)))
                .collect::<Vec<_>>()
        );
        self.value = found.first().copied();
        self.has_loops_layout =
            self.value.is_some() && header.cells.last().is_some_and(String::is_empty);
        Ok(())
    }
}

fn is_idle(heading: &str) -> bool {
    IDLE.split(' ').any(|idle| idle == plain(heading))
}

/// How much the first of these rows looks like the header. A title can have the word "date" in it too.
fn score(rows: &[Row], options: &Options) -> Option<[bool; 3]> {
    let date = *DATE.matches(&rows[0], &options.date_column).0.first()?;
    let has_user = !USER.matches(&rows[0], &options.user_column).0.is_empty();
    let is_date = |row: &Row| Readings::of(row.cell(date)).is_some();
    let leads_to_dates = rows.get(1).is_some_and(is_date)
        || number(&options.date_column).is_some() && is_date(&rows[0]);
    Some([has_user, leads_to_dates, rows[0].cells.len() > 1])
}
