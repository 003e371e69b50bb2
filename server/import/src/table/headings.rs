//! Which column plays which role, going by the headings and the flags.

use anyhow::{Context, bail};

use super::rows::Row;

/// Something that a column can hold.
pub(super) struct Role {
    /// The flag that names the column. A `choice` below is this flag's value.
    flag: &'static str,
    /// Lists of [`normalized`] headings, with spaces between. Those of an earlier group win.
    groups: &'static [&'static str],
}

pub(super) const USER: Role = Role {
    flag: "--user-column",
    groups: &[
        "userid uid memberid accountid customerid playerid openid employeeid studentid personid \
         用户id 用户编号 会员id 会员编号 用戶id",
        "user username member account customer player login email employee student person \
         员工 用户 用户名 账号 帐号 会员 工号 学号 用戶",
        "id name 姓名 编号",
    ],
};

pub(super) const DATE: Role = Role {
    flag: "--date-column",
    groups: &[
        "checkindate checkinday signindate signdate checkedon 签到日期 打卡日期 簽到日期",
        "date 日期",
        "day",
        "checkintime checkinat checkedat checkedinat signintime signtime 签到时间 打卡时间",
        "timestamp datetime time when createdat createtime created 时间 创建时间",
    ],
};

pub(super) const ZONE: Role = Role {
    flag: "--zone-column",
    groups: &["zone timezone tz 时区"],
};

pub(super) const VALUE: Role = Role {
    flag: "--value-column",
    groups: &[
        "value checked checkedin signed signedin done completed attended present checkin \
         issigned ischecked isdone iscompleted signstatus signinstatus checkinstatus \
         是否打卡 是否签到 是否完成 已签到 签到 签到状态 打卡状态 打卡",
        "status 状态 值",
        "result outcome success 结果",
    ],
};

/// Headings that usually number the rows or hold a note.
const GENERIC: &str =
    "id no index row note notes comment comments remark remarks memo 序号 编号 备注";

impl Role {
    /// The one column that has this role, if any has.
    pub(super) fn column(
        &self,
        header: &Row,
        choice: Option<&str>,
    ) -> anyhow::Result<Option<usize>> {
        if choice == Some("none") {
            return Ok(None);
        }
        match choice {
            Some(choice) => named_column(header, self.flag, choice).map(Some),
            None => self.only_one(header, &self.candidates(header, None)),
        }
    }

    pub(super) fn only_one(&self, header: &Row, found: &[usize]) -> anyhow::Result<Option<usize>> {
        only_one(header, self.flag, found)
    }

    /// The columns that fit best.
    pub(super) fn candidates(&self, row: &Row, choice: Option<&str>) -> Vec<usize> {
        if let Some(choice) = choice {
            return chosen_columns(row, choice);
        }
        for group in self.groups {
            let found = row.columns_where(|cell| is_among(cell, group));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// The place of the heading's group. A lower one is a better fit.
    pub(super) fn rank(&self, heading: &str) -> Option<usize> {
        self.groups
            .iter()
            .position(|group| is_among(heading, group))
    }

    /// Whether a heading surely has this role. Those of the last group may mean something else.
    pub(super) fn is_clearly_in(&self, header: &Row) -> bool {
        let clear_groups = &self.groups[..self.groups.len() - 1];
        header
            .cells
            .iter()
            .any(|cell| clear_groups.iter().any(|group| is_among(cell, group)))
    }
}

/// The column that was given to a flag, by its heading or its number.
pub(super) fn named_column(header: &Row, flag: &str, choice: &str) -> anyhow::Result<usize> {
    let found = only_one(header, flag, &chosen_columns(header, choice))?;
    found.with_context(|| {
        let Row { line, cells } = header;
        format!("{flag}: line {line} has no column {choice:?}; it has {cells:?}")
    })
}

fn only_one(header: &Row, flag: &str, found: &[usize]) -> anyhow::Result<Option<usize>> {
    if let [one, other, ..] = *found {
        let describe = |column: usize| format!("{} ({:?})", column + 1, header.cell(column));
        bail!(
            "columns {} and {} both fit. Choose one with {flag}",
            describe(one),
            describe(other)
        );
    }
    Ok(found.first().copied())
}

/// The column's index, if the choice is a number. Users count columns from 1.
pub(super) fn numbered_column(choice: &str) -> Option<usize> {
    let number: usize = choice.parse().ok()?;
    number.checked_sub(1)
}

fn chosen_columns(row: &Row, choice: &str) -> Vec<usize> {
    if let Some(column) = numbered_column(choice) {
        return if column < row.cells.len() {
            vec![column]
        } else {
            Vec::new()
        };
    }
    let exact = row.columns_where(|cell| cell == choice);
    if !exact.is_empty() {
        return exact;
    }
    row.columns_where(|cell| normalized(cell) == normalized(choice))
}

pub(super) fn is_generic(heading: &str) -> bool {
    normalized(heading).is_empty() || is_among(heading, GENERIC)
}

fn is_among(heading: &str, group: &str) -> bool {
    let heading = normalized(heading);
    group.split(' ').any(|known| known == heading)
}

/// In lower case, without spaces or punctuation.
pub(super) fn normalized(heading: &str) -> String {
    // A unit or a format in brackets is no part of the name.
    let name = heading.split(['(', '（']).next().unwrap_or_default();
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
