//! The headings that daybit knows. A heading that is missing here costs a question, and never a
//! wrong day.

use std::sync::LazyLock;

use regex::Regex;

use super::rows::Row;

pub(super) const BRACKETS: [char; 2] = ['(', '（'];

/// Something that a column can hold. It has lists of [`normalized`] headings, with spaces between.
/// Those of an earlier list win.
pub(super) struct Role(&'static [&'static str]);

pub(super) const USER: Role = Role(&[
    "userid uid memberid accountid customerid playerid openid employeeid studentid personid \
     用户id 用户编号 会员id 会员编号 用戶id",
    "user username member account customer player login email employee student person \
     员工 用户 用户名 账号 帐号 会员 工号 学号 用戶",
]);

/// Headings that may be the user's, or may number the rows or name a habit.
pub(super) const PERHAPS_USER: Role = Role(&["id name 姓名 编号"]);

pub(super) const DATE: Role = Role(&[
    "checkindate checkinday signindate signdate checkedon 签到日期 打卡日期 簽到日期",
    "date 日期",
    "day",
    "checkintime checkinat checkedat checkedinat signintime signtime 签到时间 打卡时间",
]);

pub(super) const ZONE: Role = Role(&["zone timezone tz 时区"]);

pub(super) const VALUE: Role = Role(&[
    "value checked checkedin signed signedin done completed attended present checkin \
     issigned ischecked isdone iscompleted signstatus signinstatus checkinstatus \
     是否打卡 是否签到 是否完成 已签到 签到 签到状态 打卡状态 打卡",
    "status 状态 值",
    "result outcome success 结果",
]);

pub(super) static POINTS: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(points?(balance)?|(当前|可用|剩余)?(积分|積分)(余额)?)$"));

pub(super) static CARDS: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(cards|makeupcards?|补签卡(数量?)?|補簽卡)$"));

/// The day on which a balance of points was earned.
pub(super) static EARNED_ON: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(earned(on|at|date)|dateearned|(积分)?获[得取](日期|时间))$"));

/// Facts about a check-in, none of which makes a row void.
pub(super) static DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    made_of(
        "note comment remark memo source channel method device platform os ip agent version \
         location city point coin reward bonus streak continuous consecutive makeup mood total \
         created create updated update modified \
         备注 来源 渠道 方式 设备 平台 地点 城市 积分 金币 奖励 连续 连签 补签 心情 合计 总计 创建 更新 修改",
    )
});

/// Facts about a user.
pub(super) static PERSON: LazyLock<Regex> = LazyLock::new(|| {
    made_of(
        "name nickname email phone mobile gender avatar department 昵称 姓名 邮箱 手机 性别 头像 部门 班级",
    )
});

/// What tells people apart better than their names do.
pub(super) static IDENTITY: LazyLock<Regex> =
    LazyLock::new(|| pattern("email|phone|mobile|邮箱|手机|.(id|no|number|号)$"));

/// Parts of a row's date.
pub(super) static CALENDAR: LazyLock<Regex> =
    LazyLock::new(|| pattern("^(day|weekday|week|month|year|星期)$"));

/// A detail that holds yes and no.
pub(super) static MAKE_UP: LazyLock<Regex> = LazyLock::new(|| pattern("makeup|补签"));

/// A heading under which a yes would not mean that the day was checked.
pub(super) static NEGATIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "^(is)?not[^ei]|^rest|miss|skip|fail|absen|fro?e*ze|delet|cancel|void|excus|未|缺|假|删|冻|取消",
    )
});

/// A heading that asks something about a row, and so is no habit's name.
pub(super) static QUESTION: LazyLock<Regex> = LazyLock::new(|| pattern("^is|是否"));

/// Dates of something else than a check-in.
pub(super) static OTHER_DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern("last|month|birth|regist|signup|join|earnedon|最后|最近|出生|注册|入职")
});

/// A column whose numbers are codes.
pub(super) static STATUS: LazyLock<Regex> =
    LazyLock::new(|| pattern("status|state|result|outcome|code|type|状态|结果|类型"));

pub(super) static ROW_ID: LazyLock<Regex> = LazyLock::new(|| {
    pattern("^(no|index|row|uuid|序号|编号|流水号|(record|log|entry|sign|signin|checkin|记录)?id)$")
});

pub(super) static TIME: LazyLock<Regex> =
    LazyLock::new(|| pattern("date|day|time|when|created|edat$|^ts$|日期|时间"));

/// The time at which a row was written, which need not be that of the check-in.
pub(super) static CREATION: LazyLock<Regex> = LazyLock::new(|| pattern("create|创建"));
pub(super) static UPDATE: LazyLock<Regex> = LazyLock::new(|| pattern("update|modif|更新|修改"));

/// What stands in place of a user in a row of sums.
pub(super) static SUM: LazyLock<Regex> = LazyLock::new(|| {
    pattern("^((grand|sub)?totals?|sum|count|present|[合总總小][计計]|[汇匯][总總]|总和|.*人数)$")
});

/// Headings of nothing but these words, and some that go with any, as in `device_type`.
fn made_of(words: &str) -> Regex {
    const QUALIFIERS: &str = "user employee student member first last full sign checkin in app \
        client is earned type id name title text address number day count at time date gmt \
        用户 员工 签到 打卡 是否 获得 类型 号 天数 时间";
    let any_of = |words: &str| format!("({})s?", words.replace(' ', "|"));
    let (word, qualifier) = (any_of(words), any_of(QUALIFIERS));
    pattern(&format!("^({qualifier})*{word}({word}|{qualifier})*$"))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are well formed")
}

impl Role {
    /// The columns that fit best.
    pub(super) fn columns(&self, header: &Row) -> Vec<usize> {
        let mut found = self.by_rank(header);
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The columns that fit each list in turn.
    pub(super) fn by_rank(&self, header: &Row) -> impl Iterator<Item = Vec<usize>> {
        let headings = Vec::from_iter(header.cells.iter().map(|heading| normalized(heading)));
        self.0.iter().map(move |list| {
            let fits = |column: &usize| list.split(' ').any(|known| known == headings[*column]);
            (0..headings.len()).filter(fits).collect()
        })
    }
}

pub(super) fn is(heading: &str, kind: &Regex) -> bool {
    kind.is_match(&normalized(heading))
}

/// As in `created_at_utc` or `Time (UTC)`, but not `Time (UTC+8)`.
pub(super) fn says_utc(heading: &str) -> bool {
    heading
        .to_lowercase()
        .trim_end_matches([')', '）'])
        .ends_with("utc")
}

/// In lower case, without spaces or punctuation.
pub(super) fn normalized(heading: &str) -> String {
    letters(heading).collect()
}

/// Whether they are equal once normalized. It is asked of every row, so it builds no text.
pub(super) fn are_same(heading: &str, other: &str) -> bool {
    letters(heading).eq(letters(other))
}

/// Like [`are_same`], but what is in brackets counts too: `Gift card (10)` is not `Gift card (50)`.
pub(super) fn are_wholly_same(heading: &str, other: &str) -> bool {
    all_letters(heading).eq(all_letters(other))
}

fn letters(heading: &str) -> impl Iterator<Item = char> {
    // A unit or a format in brackets is no part of the name.
    all_letters(heading.split(BRACKETS).next().unwrap_or_default())
}

fn all_letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
}
