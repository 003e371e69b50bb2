//! The card at the top: the streak, the rewards, the check-in button and the time left.

mod freeze_note;
mod goal_meters;
pub(super) mod reward_strip;

use daybit_shared::{RulesEngine, Streak, StreakUnit, Upcoming};
use leptos::prelude::*;

use self::freeze_note::freeze_note;
use self::goal_meters::goal_meters;
use self::reward_strip::{boost_note, has_reward_strip, reward_strip};
use super::day_facts::DayFacts;
use super::meter::meter;
use crate::calendar::model::{Model, Preview};
use crate::language::{Language, say};
use crate::prize_formatter::bare_points;

/// With less than this left, a day that is not checked yet is urgent.
const URGENT_MINUTES: u32 = 3 * 60;

pub(super) fn streak_card(
    model: &Model,
    engine: &RulesEngine<'_>,
    upcoming: &Upcoming,
) -> impl IntoView + use<> {
    let language = model.setup.language;
    let streak = engine.streak();
    let is_running = engine.rules().runs_on(engine.today());
    let goal_meters = goal_meters(model.formatter(), engine).into_iter();
    view! {
        <div class="card hero" data-done=is_done(engine) data-alive={streak.current > 0}>
            {track_title(language, engine)}
            {streak_count(language, streak)}
            {freeze_note(language, engine)}
            {has_reward_strip(engine).then(|| reward_strip(model.formatter(), engine, upcoming))}
            {boost_note(language, upcoming.boost_percent)}
            {check_in_button(model, engine)}
            {is_running.then(|| time_left(model, engine))}
            {goal_meters.map(meter).collect_view()}
            {status_message(model)}
            <span class="confetti"></span>
        </div>
    }
}

/// The default track shows a title only if the rules give it one.
fn track_title(language: Language, engine: &RulesEngine<'_>) -> Option<impl IntoView + use<>> {
    let rules = engine.rules();
    if rules.track.is_default() && rules.title.is_none() {
        return None;
    }
    let days_left = language
        .days_left(rules, engine.today())
        .unwrap_or_default();
    Some(
        view! { <p class="track-title"><bdi>{language.track(rules)}</bdi><small>{days_left}</small></p> },
    )
}

/// Why the track takes no check-in today.
fn closed_label(language: Language, engine: &RulesEngine<'_>) -> Option<String> {
    let rules = engine.rules();
    if let Some(starts) = rules.starts.filter(|starts| *starts > engine.today()) {
        let date = language.short_date(starts);
        return Some(say!(language, "Starts on {date}", "{date}开始"));
    }
    let date = language.short_date(rules.ends.filter(|ends| *ends < engine.today())?);
    Some(say!(language, "Ended on {date}", "已于{date}结束"))
}

fn is_done(engine: &RulesEngine<'_>) -> bool {
    engine.status(engine.today()).is_checked()
}

fn streak_count(language: Language, streak: Streak) -> impl IntoView {
    let longest = language.length(streak.longest, streak.unit);
    let total = language.days(streak.total);
    let records = say!(
        language,
        "Best {longest} · {total} in all",
        "最长 {longest} · 累计 {total}"
    );
    let unit = match streak.unit {
        StreakUnit::Day => language.pick("day streak", "天连续签到"),
        StreakUnit::Week => language.pick("week streak", "周连续达标"),
    };
    view! {
        <div class="streak">
            <span class="flame"></span>
            <p>
                <b data-streak="">{streak.current.to_string()}</b>
                <span class="unit">{unit}</span>
                <small>{records}</small>
            </p>
        </div>
    }
}

fn check_in_button(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let preview = Preview::of(engine, engine.today());
    let is_saving = model.is_pending(engine.today());
    let label = if preview.is_some() {
        language.pick("Check in", "签到")
    } else if is_saving {
        language.pick("Saving…", "正在保存…")
    } else if is_done(engine) {
        language.pick("Checked in today", "今日已签到")
    } else {
        language.pick("Not earned yet today", "今日尚未完成")
    };
    let label = closed_label(language, engine).unwrap_or(label.into());
    let prize = preview
        .as_ref()
        .filter(|preview| preview.most_points > 0)
        .map(|preview| {
            let points = bare_points(preview.outcome.reward.points, preview.most_points);
            view! { <span class="prize">{points}</span> }
        });
    // Until the visitor's zone is known, the date on this page is only a guess.
    let day = if model.confirmed.zone_known {
        engine.today().to_string()
    } else {
        "today".into()
    };
    view! {
        <button
            class="button check-in"
            type=preview.is_none().then_some("button")
            name="check_in"
            value=day
            data-do="check-in"
            data-saving=is_saving
            aria-disabled=preview.is_none().then_some("true")
        >
            {label}
            {prize}
        </button>
    }
}

fn time_left(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let minutes = model.seconds_left.div_ceil(60);
    let time = duration_text(language, minutes);
    let is_done = is_done(engine) && !model.is_pending(engine.today());
    let excuse = DayFacts::of(model, engine, engine.today()).excuse;
    let text = if is_done {
        say!(language, "Next check-in in {time}", "{time}后可再次签到")
    } else if let Some(excuse) = excuse {
        let why = language.excuse(excuse);
        say!(
            language,
            "{why}: today needs no check-in",
            "{why}：今天无需签到"
        )
    } else {
        say!(language, "{time} left today", "今天还剩 {time}")
    };
    let is_urgent = !is_done && minutes < URGENT_MINUTES && engine.is_today_needed();
    view! { <p class="time-left" data-urgent=is_urgent>{text}</p> }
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

/// Says "Saving…" until the server has answered, and only then reports success.
fn status_message(model: &Model) -> impl IntoView + use<> {
    let language = model.setup.language;
    let is_saving = model.last_result.is_none() && !model.pending.is_empty();
    let text = match &model.last_result {
        Some(result) => Some(result.text(model.formatter(), &model.confirmed.engine())),
        None => is_saving.then(|| say!(language, "Saving…", "正在保存…")),
    };
    view! {
        <p class="cheer" role="status" data-saving=is_saving data-answered=model.last_result.is_some()>
            {text}
        </p>
    }
}
