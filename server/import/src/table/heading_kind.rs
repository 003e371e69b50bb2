//! What a column is about, going by the words in its heading.

use super::headings::normalized;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeadingKind {
    /// A fact about a check-in or its user, such as a device or a note. It never makes a row void.
    Detail,
    /// A detail that holds yes or no, such as `is_makeup`.
    Flag,
    /// Which habit a row is about.
    Habit,
    /// A status or a result, which may say that the check-in failed.
    Outcome,
    /// Whether the row is void, so that a yes means no check-in.
    Exclusion,
    /// How much was done, so that none may mean a missed day.
    Amount,
    /// The name of a person, or of a habit.
    Label,
    Unknown,
}

/// The first list that has one of a heading's words decides.
const WORDS_BY_KIND: [(HeadingKind, &str); 9] = [
    (
        HeadingKind::Flag,
        "makeup repair retro resign late vip new share shared 补签 迟到 分享",
    ),
    (
        HeadingKind::Outcome,
        "status result outcome attendance 状态 结果 考勤 出勤",
    ),
    (
        HeadingKind::Detail,
        "note comment remark memo message text ip device agent browser os platform client app \
         version source channel method location place city country region address lat lng lon \
         latitude longitude point score credit coin exp xp reward bonus prize integral gold \
         balance streak consecutive continuous continue series mood emotion rating weather tag \
         activities weekday week month year created updated modified create update modify \
         days ua url photo image \
         备注 留言 内容 设备 平台 来源 渠道 方式 地点 位置 地址 城市 积分 金币 经验 奖励 连续 \
         连签 心情 天气 星期 创建 更新 修改 天数 金额 照片",
    ),
    (
        HeadingKind::Habit,
        "habit task goal activity routine challenge campaign track tracker project plan course \
         category event action 习惯 任务 目标 活动 项目 计划 课程 分类 类别",
    ),
    (
        HeadingKind::Detail,
        "user member customer employee student person nick nickname username email phone mobile \
         gender age level team department dept class store branch first last full \
         用户 会员 员工 姓名 昵称 邮箱 手机 性别 等级 部门 班级 门店",
    ),
    (
        HeadingKind::Exclusion,
        "deleted del delete removed cancel cancelled canceled revoked void invalid rejected \
         error failed fail missed skipped absent frozen leave 删除 取消 撤销 失败 缺勤 请假 冻结",
    ),
    (
        HeadingKind::Outcome,
        "state type kind flag valid approved 类型 有效 审核",
    ),
    (
        HeadingKind::Amount,
        "amount count quantity qty total times reps minute min hour second duration step km mile \
         distance page word 数量 次数 时长 分钟 步数 距离 页数",
    ),
    (HeadingKind::Label, "name title label description 名称 标题"),
];

/// Whole headings that are a detail, though their words in a longer one need not be.
const DETAILS: &str = "id no index row uuid time day 序号 编号 时间";

impl HeadingKind {
    pub(super) fn of(heading: &str) -> Self {
        let whole = normalized(heading);
        if DETAILS.split(' ').any(|known| known == whole) {
            return Self::Detail;
        }
        let found = WORDS_BY_KIND
            .iter()
            .find(|(_, list)| has_word(heading, list));
        found.map_or(Self::Unknown, |(heading_kind, _)| *heading_kind)
    }
}

/// `list` has spaces between its words. A plural fits too.
pub(super) fn has_word(heading: &str, list: &str) -> bool {
    let words = words_of(heading);
    let is_in_heading = |known: &str| {
        if !known.is_ascii() {
            // Chinese leaves no space between words.
            return heading.contains(known);
        }
        let fits = |word: &String| word == known || word.strip_suffix('s') == Some(known);
        words.iter().any(fits)
    };
    list.split(' ').any(is_in_heading)
}

fn words_of(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in heading.chars() {
        if follows_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        follows_lower_case = letter.is_lowercase();
    }
    let words = spaced.split(|letter: char| !letter.is_ascii_alphabetic());
    words.map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_from_the_earliest_list_decides() {
        for (heading, heading_kind) in [
            ("HabitName", HeadingKind::Habit),
            ("user_habit_id", HeadingKind::Habit),
            ("habit_note", HeadingKind::Detail),
            ("USER NAME", HeadingKind::Detail),
            ("device_type", HeadingKind::Detail),
            ("sign_type", HeadingKind::Outcome),
            ("student_status", HeadingKind::Outcome),
            ("是否删除", HeadingKind::Exclusion),
            ("Minutes (total)", HeadingKind::Amount),
            ("name", HeadingKind::Label),
            ("ID", HeadingKind::Detail),
            ("thing_id", HeadingKind::Unknown),
        ] {
            assert_eq!(HeadingKind::of(heading), heading_kind, "{heading}");
        }
    }
}
