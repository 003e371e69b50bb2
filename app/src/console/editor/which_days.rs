//! The part of a track's form that says which days count, and what it takes to check one.

use daybit_shared::Weekday;
use leptos::prelude::*;

use super::inputs::{Input, Kind, choice, fields};
use super::section;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::FormData;

pub(super) fn which_days(language: Language, form: &FormData) -> Html {
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    let weekdays = Weekday::MONDAY.week();
    let weekdays = weekdays.map(|weekday| choice(&weekday.to_string(), language.weekday(weekday)));
    let inputs = [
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
        number("goal", "Goal for a day's activities", "每日目标数量"),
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
    ];
    let hint = language.pick(
        "Leave the days a week and the goal blank for none. Weeks cannot change once the track has days, and go with no rest days.",
        "每周达标天数和每日目标可留空。活动已有签到后不能再改按周设置，按周计连签时不能设休息日。",
    );
    let content = vec![fields(form, &inputs), rest_days(language, form)];
    section(
        language.pick("Which days count", "哪些日子算数"),
        hint,
        content.into_html(),
    )
}

fn rest_days(language: Language, form: &FormData) -> Html {
    let checkbox = |weekday: Weekday| {
        let name = format!("rest_days.{weekday}");
        let is_checked = form.named(&name).is_some_and(|value| !value.is_empty());
        view! { <label><input type="checkbox" name=name checked=is_checked/>{language.weekday(weekday)}</label> }
    };
    view! {
        <fieldset class="ticks">
            <legend>{language.pick("Rest days", "休息日")}</legend>
            {Weekday::MONDAY.week().map(checkbox).collect_view()}
        </fieldset>
    }
    .into_html()
}
