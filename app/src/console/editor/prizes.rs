//! The tables of a track's form: its daily prizes, its other prizes and its boosts.

use daybit_shared::{MonthGoal, Prize, RewardRule, Rules, StreakUnit};
use leptos::prelude::*;

use super::names::prize_text;
use super::page::{draw_column, prize_columns, section};
use super::track_inputs;
use crate::console::changes::Setting;
use crate::console::inputs::{Filled, Input, Kind, Table, choice};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;
use crate::prize_formatter::boost_factor;

pub(super) fn daily_prizes(frame: Frame<'_>, filled: Filled<'_>) -> Html {
    let language = frame.language();
    let mut columns = vec![Input::new(
        "days",
        language.pick("Day", "第几天"),
        Kind::Number,
    )];
    columns.extend(prize_columns(frame));
    columns.push(draw_column(frame));
    // The style sheet shows the one that fits the box, as soon as that is ticked.
    let footer = view! {
        <p class="repeats">
            <span data-cycle="off">{language.pick("↑ The last day's prize repeats on every later day.", "↑ 此后每天都发放最后一天的奖励。")}</span>
            <span data-cycle="on">{language.pick("↑ After the last day, the prizes start over from day 1.", "↑ 最后一天之后，从第 1 天重新开始。")}</span>
        </p>
    };
    let table = Table {
        name: "daily",
        row_label: None,
        add_label: language.pick("Add a day", "添加一天"),
        columns,
        footer: Some(footer.into_html()),
    };
    let hint = language.pick(
        "Rows for the same day add up, so one prize can hold several items. A day with no row pays nothing.",
        "同一天的多行会合并，因此一份奖励可含多种物品。没有对应行的日子不发奖励。",
    );
    let content = vec![
        filled.fields(&track_inputs::ladder(language)),
        filled.table(table),
    ];
    section(language.pick("Daily prizes", "每日奖励"), hint, content)
}

pub(super) fn other_prizes(frame: Frame<'_>, filled: Filled<'_>) -> Html {
    let language = frame.language();
    let rules = vec![
        choice(
            "milestones",
            language.pick("Streak, once", "连签（仅一次）"),
        ),
        choice("every", language.pick("Streak, repeating", "连签（每满）")),
        choice("monthly", language.pick("Days in a month", "当月累签")),
        choice("full", language.pick("A full month", "当月全勤")),
        choice("totals", language.pick("Days in all", "累计签到")),
    ];
    let mut columns = vec![
        Input::new("rule", language.pick("For", "类型"), Kind::Select(rules)),
        Input::new("days", language.pick("Days", "天数"), Kind::Number),
    ];
    columns.extend(prize_columns(frame));
    columns.push(draw_column(frame));
    let table = Table {
        name: "prize",
        row_label: Some(language.pick("Prize", "奖励")),
        add_label: language.pick("Add a prize", "添加奖励"),
        columns,
        footer: None,
    };
    let hint = language.pick(
        "These come on top of the daily prize. In a track that counts weeks, a streak's length is in weeks. \
         A full month needs every day but rest days and days off.",
        "这些奖励在每日奖励之外发放。按周计连签时，连签长度以周为单位。全勤不要求休息日和免签日签到。",
    );
    section(
        language.pick("Other prizes", "其他奖励"),
        hint,
        vec![filled.table(table)],
    )
}

pub(super) fn boosts(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let table = Table {
        name: "boost",
        row_label: Some(language.pick("Boost", "加成")),
        add_label: language.pick("Add a boost", "添加加成"),
        columns: vec![
            Input::new("from", language.pick("From", "开始日期"), Kind::Date),
            Input::new("to", language.pick("To", "结束日期"), Kind::Date),
            Input::new("percent", language.pick("Percent", "百分比"), Kind::Number),
        ],
        footer: None,
    };
    let hint = language.pick("200 percent doubles the points.", "200 表示积分翻倍。");
    section(
        language.pick("Boosts", "积分加成"),
        hint,
        vec![filled.table(table)],
    )
}

/// One setting for each prize and each boost.
pub(super) fn describe(frame: Frame<'_>, rules: &Rules) -> Vec<Setting> {
    let language = frame.language();
    let rewards = &rules.rewards;
    let unit = StreakUnit::of(rules.week_rule());
    let mut settings = Vec::new();
    let mut add = |label: String, prize: &Prize| {
        let value = prize_text(frame, prize);
        settings.push(Setting { label, value });
    };
    for (day, prize) in (1..).zip(&rewards.daily) {
        add(say!(language, "Day {day}", "第{day}天"), prize);
    }
    if let Some(repeated) = rewards.daily.last().filter(|_| !rewards.cycle) {
        add(say!(language, "Each later day", "此后每天"), repeated);
    }
    for (rule, prizes) in [
        (RewardRule::Milestones, &rewards.milestones),
        (RewardRule::Every, &rewards.every),
        (RewardRule::Totals, &rewards.totals),
    ] {
        for (count, prize) in prizes.iter() {
            add(language.reward_rule(rule, *count, unit), prize);
        }
    }
    for (goal, prize) in rewards.monthly.iter() {
        let label = match *goal {
            MonthGoal::Days(count) => language.reward_rule(RewardRule::Monthly, count, unit),
            MonthGoal::Full => say!(language, "A full month", "当月全勤"),
        };
        add(label, prize);
    }

    for boost in &rules.boosts {
        let (from, to) = (boost.from, boost.to);
        settings.push(Setting {
            label: say!(
                language,
                "Boost from {from} to {to}",
                "{from} 至 {to} 的积分加成"
            ),
            value: format!("×{}", boost_factor(boost.percent.get())),
        });
    }
    settings
}
