//! The card at the top: the streak, the rewards, the check-in button and the time left.

mod amount_field;
mod dialog_links;
mod freeze_note;
mod goal_meters;
mod headline;
mod prize_sum;
mod reward_strip;
mod time_left;

use daybit_shared::{RulesEngine, Upcoming};
use leptos::prelude::*;

use self::amount_field::amount_field;
use self::dialog_links::{dialog_links, repair_offer};
use self::freeze_note::freeze_note;
use self::goal_meters::{days_goal, goal_meters};
use self::prize_sum::prize_sum;
use self::reward_strip::{boost_note, has_reward_strip, reward_strip};
use self::time_left::time_left;
use super::draws::{codes_link, odds_links};
use super::inert::inert;
use super::meter::meter;
use crate::calendar::model::{Model, Preview};
use crate::language::say;
use crate::prize_formatter::bare_points;

pub(super) fn streak_card(
    model: &Model,
    engine: &RulesEngine<'_>,
    upcoming: &Upcoming,
) -> impl IntoView + use<> {
    let language = model.setup.language;
    let preview = Preview::of(engine, engine.today());
    let is_completed = headline::is_completed(model, engine);
    let is_alive = is_completed || engine.streak().current > 0;
    let is_running = engine.rules().runs_on(engine.today());
    let goal_meters = goal_meters(model.formatter(), engine).into_iter();
    let formatter = model.formatter();
    let days_goal = days_goal(language, engine).filter(|_| is_running);
    let above_button = view! {
        {headline::track_title(&model.setup, engine)}
        {headline::count(model, engine)}
        {is_completed.then(|| headline::completion(language))}
        {freeze_note(language, engine)}
        {repair_offer(model)}
        {has_reward_strip(engine).then(|| reward_strip(model, engine, upcoming))}
        {is_running.then(|| boost_note(language, upcoming.boost_percent))}
        {days_goal.map(meter)}
    };
    let below_button = view! {
        {preview.as_ref().and_then(|preview| prize_sum(formatter, engine, preview))}
        {headline::final_ranking(&model.setup, engine)}
        {is_running.then(|| time_left(model, engine))}
        {is_running.then(|| odds_links(model))}
        {codes_link(model)}
        {goal_meters.map(meter).collect_view()}
    };
    view! {
        <div class="card hero" data-done=is_done(engine) data-alive=is_alive>
            {inert(above_button.to_html())}
            {inert(amount_field(&model.setup, engine).to_html())}
            {check_in_button(model, engine, preview.as_ref())}
            {inert(dialog_links(model, engine).to_html())}
            {inert(below_button.to_html())}
            {status_message(model)}
            <span class="confetti"></span>
        </div>
    }
}

fn is_done(engine: &RulesEngine<'_>) -> bool {
    engine.status(engine.today()).is_checked()
}

fn check_in_button(
    model: &Model,
    engine: &RulesEngine<'_>,
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    let language = model.setup.language;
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
    let is_closed = !engine.rules().runs_on(engine.today());
    let closed_label = language
        .phase(engine.rules(), engine.today())
        .filter(|_| is_closed);
    let label = closed_label.unwrap_or(label.into());
    let prize = preview
        .filter(|preview| preview.most.points > 0)
        .map(|preview| {
            let points = bare_points(preview.outcome.reward.points, preview.most.points);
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

/// Says "Saving…" until the server has answered, and only then reports success.
fn status_message(model: &Model) -> impl IntoView + use<> {
    let language = model.setup.language;
    let is_saving = model.last_result.is_none() && (model.is_adding || !model.pending.is_empty());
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
