//! The fields of a track's form that stand outside its tables.

use daybit_shared::{TrackId, Weekday};

use super::page::title_inputs;
use crate::Language;
use crate::console::inputs::{Input, Kind, choice};

pub(super) fn title_and_dates(language: Language, track: TrackId) -> Vec<Input> {
    let date =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Date);
    let mut inputs = Vec::from(title_inputs(language));
    inputs.push(date("starts", "First day", "开始日期"));
    inputs.push(date("ends", "Last day", "结束日期"));
    if !track.is_default() {
        inputs.push(date(
            "announce_from",
            "Shown to users from",
            "对用户公开的日期",
        ));
        let label = language.pick("Only for the group with this id", "仅限此小组（填写 ID）");
        inputs.push(Input::new("audience", label, Kind::Text));
    }
    let label = language.pick("Users check in for themselves", "用户可以自行签到");
    inputs.push(Input::new("self_check_in", label, Kind::Checkbox));
    let label = language.pick("Users may undo today", "用户可以撤销今天的签到");
    inputs.push(Input::new("self_undo", label, Kind::Checkbox));
    inputs
}

pub(super) fn which_days(language: Language) -> Vec<Input> {
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    let weekdays = Weekday::MONDAY.week();
    let weekdays = weekdays.map(|weekday| choice(&weekday.to_string(), language.weekday(weekday)));
    vec![
        number(
            "days_per_week",
            "Days a week, to count weeks",
            "每周达标天数（按周计连签）",
        ),
        Input::new(
            "week_start",
            language.pick("Those weeks start on", "每周开始于"),
            Kind::Select(weekdays.collect()),
        ),
        number(
            "late_minutes",
            "Minutes that a check-in may be late",
            "允许延迟上报的分钟数",
        ),
        number(
            "pause_days_per_year",
            "Days a year that a user may pause",
            "用户每年可暂停天数",
        ),
    ]
}

pub(super) fn goals(language: Language) -> Vec<Input> {
    let text =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Text);
    let goal = language.pick("Goal for a day's activities", "每日目标数量");
    vec![
        Input::new("goal", goal, Kind::Number),
        text("goals", "Goals that users may choose", "用户可选的目标"),
        text("unit_en", "Unit in English", "英文单位"),
        text("unit_zh", "Unit in Chinese", "中文单位"),
    ]
}

pub(super) fn ladder(language: Language) -> Vec<Input> {
    let counts = vec![
        choice("streak", language.pick("The streak", "连签天数")),
        choice("month", language.pick("Days in the month", "当月签到天数")),
        choice("total", language.pick("Days in all", "累计签到天数")),
    ];
    let cycle = language.pick(
        "Daily prizes start over after the last one",
        "每日奖励领完一轮后重新开始",
    );
    vec![
        Input::new(
            "daily_by",
            language.pick("Daily prizes go by", "每日奖励依据"),
            Kind::Select(counts),
        ),
        Input::new("cycle", cycle, Kind::Checkbox),
    ]
}

pub(super) fn make_ups_and_freezes(language: Language) -> Vec<Input> {
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    let before_first = language.pick(
        "Days before a user's first can be made up",
        "可以补签首次签到之前的日期",
    );
    let by_user = vec![
        choice("", language.pick("If they check in", "同自行签到")),
        choice("true", language.pick("Yes", "可以")),
        choice("false", language.pick("No", "不可以")),
    ];
    vec![
        number("per_month", "Make-ups a month", "每月补签次数"),
        number("cost", "Points for a make-up", "补签所需积分"),
        number(
            "window_days",
            "Days that a make-up reaches back",
            "可补签的天数范围",
        ),
        Input::new(
            "by_user",
            language.pick("Users make up days themselves", "用户自行补签"),
            Kind::Select(by_user),
        ),
        number(
            "earn_every",
            "Days of a streak for a freeze",
            "每连签几天得一张保护卡",
        ),
        number("max_held", "Most freezes held", "保护卡持有上限"),
        Input::new("before_first", before_first, Kind::Checkbox),
    ]
}

pub(super) fn repairs(language: Language) -> Vec<Input> {
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    vec![
        number("repair_price", "Points for a repair", "修复所需积分"),
        number(
            "repair_within_days",
            "Days that a repair reaches back",
            "可修复的天数范围",
        ),
        number("repair_per_month", "Repairs a month", "每月修复次数"),
    ]
}

pub(super) fn notices(language: Language) -> Vec<Input> {
    let remind_for_days = language.pick(
        "Days to remind users with no streak",
        "断签后继续提醒的天数",
    );
    let lost_after_minutes = language.pick("Minutes before a loss is told", "中断通知延迟的分钟数");
    vec![
        Input::new(
            "remind_at",
            language.pick("Remind at", "提醒时间"),
            Kind::Time,
        ),
        Input::new("remind_for_days", remind_for_days, Kind::Number),
        Input::new("lost_after_minutes", lost_after_minutes, Kind::Number),
        Input::new(
            "streak_lost",
            language.pick("Tell of lost streaks", "连签中断时通知"),
            Kind::Checkbox,
        ),
    ]
}
