//! The strip under the grid: a hint, a preview, or the question before a make-up.

use daybit_shared::{Day, Outcome, Payment, Status, Turn};
use leptos::either::Either;
use leptos::prelude::*;

use super::model::Model;
use super::preview::Preview;
use super::reward::reward_text;
use crate::language::{Language, say};

/// It keeps its height, so that pointing at a day moves nothing.
pub(super) fn panel(
    model: &Model,
    turn: &Turn<'_>,
    preview: Option<&Preview>,
) -> impl IntoView + use<> {
    match preview {
        None => Either::Left(hint_panel(model, turn)),
        Some(preview) => Either::Right(preview_panel(model, turn, preview)),
    }
}

fn hint_panel(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let hint = if let Some(day) = model.previewed_day() {
        why_no_click(language, turn, day, model.status(turn, day))
    } else if turn.rules().self_check_in && turn.make_up_payment().is_ok() {
        language
            .pick(
                "Missed a day? Pick it to make it up.",
                "漏签了？点击那一天即可补签。",
            )
            .into()
    } else {
        String::new()
    };
    view! {
        <div class="preview">
            <p class="hint">{hint}</p>
        </div>
    }
}

fn why_no_click(language: Language, turn: &Turn<'_>, day: Day, status: Status) -> String {
    let is_gap = matches!(status, Status::Missed | Status::Frozen);
    let why = match turn.clone().make_up(day) {
        Err(refusal) if is_gap && turn.rules().self_check_in => language.problem(refusal.code()),
        _ => "",
    };
    let date = language.short_date(day);
    let status = language.status(status);
    say!(
        language,
        "{date}: {status}. {why}",
        "{date}：{status}。{why}"
    )
}

fn preview_panel(model: &Model, turn: &Turn<'_>, preview: &Preview) -> impl IntoView + use<> {
    let language = model.setup.language;
    let outcome = &preview.outcome;
    let is_asking = model.setup.asking == Some(outcome.day) && outcome.payment.is_some();
    view! {
        <div
            class="preview"
            role=is_asking.then_some("dialog")
            aria-labelledby=is_asking.then_some("preview")
        >
            <p id="preview">
                <strong>
                    {lead_in(language, turn, outcome)}
                    <b data-preview="" data-offset=outcome.day.offset().to_string()>
                        {preview.streak.to_string()}
                    </b>
                </strong>
                <span>{cost_and_reward(language, turn, outcome)}</span>
            </p>
            {is_asking.then(|| choices(model, outcome.day))}
        </div>
    }
}

/// The words before the streak that the click would make.
fn lead_in(language: Language, turn: &Turn<'_>, outcome: &Outcome) -> String {
    let streak = turn.streak().current;
    if outcome.payment.is_some() {
        let date = language.short_date(outcome.day);
        say!(
            language,
            "Make up {date}: streak {streak} → ",
            "补签{date}：连续天数 {streak} → "
        )
    } else {
        say!(
            language,
            "Check in today: streak {streak} → ",
            "今天签到：连续天数 {streak} → "
        )
    }
}

fn cost_and_reward(language: Language, turn: &Turn<'_>, outcome: &Outcome) -> String {
    let mut parts = Vec::new();
    if let Some(payment) = outcome.payment {
        parts.push(payment_text(language, turn, payment));
    }
    let reward = reward_text(language, &outcome.reward);
    if !reward.is_empty() {
        parts.push(reward);
    }
    parts.join(" · ")
}

fn payment_text(language: Language, turn: &Turn<'_>, payment: Payment) -> String {
    let left = turn.allowance_left();
    match payment {
        Payment::Card => say!(language, "Uses 1 make-up card", "消耗 1 张补签卡"),
        Payment::Allowance { cost: 0 } => {
            say!(
                language,
                "Uses 1 make-up of {left} left",
                "消耗 1 次补签（剩 {left} 次）"
            )
        }
        Payment::Allowance { cost } => {
            let cost = language.points(cost);
            say!(
                language,
                "Uses {cost} and 1 make-up of {left} left",
                "消耗 {cost}和 1 次补签（剩 {left} 次）"
            )
        }
    }
}

fn choices(model: &Model, day: Day) -> impl IntoView + use<> {
    let language = model.setup.language;
    view! {
        <div class="choices">
            <a class="button quiet" href=model.link(day.month()) data-do="cancel">
                {language.pick("Cancel", "取消")}
            </a>
            <button
                class="button"
                name="make_up"
                value=day.to_string()
                data-do="make-up"
                autofocus=!model.is_hydrated
            >
                {language.pick("Make up", "补签")}
            </button>
        </div>
    }
}
