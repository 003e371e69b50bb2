//! The line under the button: the user's place today, how long today lasts, and whether that
//! matters.

use daybit_shared::{Outlook, RulesEngine};
use leptos::prelude::*;

use crate::Language;
use crate::calendar::model::Model;
use crate::calendar::view::day_facts::DayFacts;
use crate::language::say;

/// With less than this left, a day that needs a check-in is urgent.
const URGENT_MINUTES: u32 = 3 * 60;

pub(super) fn time_left(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let today = engine.today();
    let minutes = model.seconds_left.div_ceil(60);
    let time = duration_text(language, minutes);
    let is_done = engine.status(today).is_checked() && !model.is_pending(today);
    let text = if is_done && engine.rules().ends == Some(today) {
        say!(language, "That was the last day", "这是最后一天")
    } else if let Some(week) = week_text(language, engine, &time) {
        week
    } else if is_done {
        say!(language, "Next check-in in {time}", "{time}后可再次签到")
    } else if let Some(excuse) = DayFacts::of(model, engine, today).excuse {
        let why = language.excuse(excuse);
        say!(
            language,
            "{why}: today needs no check-in",
            "{why}：今天无需签到"
        )
    } else {
        say!(language, "{time} left today", "今天还剩 {time}")
    };
    let is_urgent = minutes < URGENT_MINUTES && engine.is_today_needed();
    let order = engine.order_on(today).map(|order| {
        view! { <b data-order=order.to_string()>{language.order_today(order)}</b> }
    });
    view! { <p class="time-left" data-urgent=is_urgent>{order}<span>{text}</span></p> }
}

/// `None` unless the track counts weeks.
fn week_text(language: Language, engine: &RulesEngine<'_>, time: &str) -> Option<String> {
    let week_rule = engine.user().history.week_rule()?;
    let running = week_rule
        .week_of(engine.today())
        .overlap(engine.rules().dates());
    let is_too_short = running.is_some_and(|days| days.length() < week_rule.goal);
    let has_freeze_for_it =
        engine.user().account.balances.freezes > 0 && engine.streak().current > 0;
    Some(match engine.outlook() {
        Outlook::Met => say!(language, "This week is safe: its goal is met", "本周已达标"),
        Outlook::Kept => say!(
            language,
            "This week is safe: it has enough days excused",
            "本周免签天数已足够，连签不会中断"
        ),
        Outlook::Lost if is_too_short => say!(
            language,
            "This check-in runs on too few days of this week for its goal",
            "本周的活动天数少于每周目标，无法达标"
        ),
        Outlook::Lost if has_freeze_for_it => say!(
            language,
            "Too few days are left this week. A freeze will keep your streak",
            "本周剩余天数已不够达标，保护卡将保住连签"
        ),
        Outlook::Lost => say!(
            language,
            "Too few days are left to meet this week",
            "本周剩余天数已不够达标"
        ),
        Outlook::Open { .. } if engine.is_today_needed() => {
            say!(
                language,
                "This week needs today: {time} left",
                "本周达标需要今天签到，还剩 {time}"
            )
        }
        Outlook::Open { needed, .. } => {
            let days = language.days(needed);
            say!(
                language,
                "This week needs {days} more",
                "本周还需签到 {days}"
            )
        }
    })
}

fn duration_text(language: Language, total_minutes: u32) -> String {
    let hours = total_minutes / 60;
    let minutes = total_minutes % 60;
    if hours > 0 {
        say!(
            language,
            "{hours} h {minutes} min",
            "{hours} 小时 {minutes} 分"
        )
    } else {
        say!(language, "{minutes} min", "{minutes} 分钟")
    }
}
