//! The whole island, as a function of the model.

use daybit_shared::{Month, Outcome, Status, Turn};
use leptos::prelude::*;

use super::balances::balances;
use super::grid::grid;
use super::hero::hero;
use super::model::Model;
use super::panel::panel;
use super::preview::Preview;
use crate::Language;

pub(super) fn calendar(model: &Model) -> impl IntoView + use<> {
    let turn = model.turn();
    let preview = model
        .previewed_day()
        .and_then(|day| Preview::of(&turn, day));
    view! {
        <form
            class="calendar"
            method="post"
            action=model.form_action()
            data-hydrated={model.is_hydrated && !model.is_waiting}
            data-waiting=model.is_waiting
            data-celebrate=model.celebrated.as_ref().map(celebration)
        >
            {notice(model)}
            {hero(model, &turn)}
            {balances(model, &turn)}
            <div class="card month">
                {month_bar(model, &turn)}
                {grid(model, &turn, preview.as_ref())}
                {panel(model, &turn, preview.as_ref())}
                {legend(model.setup.language)}
            </div>
        </form>
    }
}

fn celebration(outcome: &Outcome) -> &'static str {
    if outcome.reward.milestones.is_empty() {
        "day"
    } else {
        "milestone"
    }
}

fn notice(model: &Model) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let text = match (&model.problem, model.stale_because.as_deref()) {
        (Some(problem), _) => language.problem(&problem.code),
        (None, Some("offline")) => language.pick("You are offline.", "网络已断开。"),
        (None, Some(code)) => language.problem(code),
        (None, None) => return None,
    };
    let can_retry = match &model.problem {
        Some(problem) => problem.retry.is_some(),
        None => true,
    };
    let retry = can_retry.then(|| {
        view! {
            <button class="button quiet" type="button" data-do="retry">
                {language.pick("Try again", "重试")}
            </button>
        }
    });
    Some(view! {
        <div class="problem" role="alert">
            <span>{text}</span>
            {retry}
        </div>
    })
}

fn month_bar(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let month = model.month();
    let link = |class: &'static str, to: Month, label: &'static str| {
        view! {
            <a
                class=class
                rel=matches!(class, "prev" | "next").then_some(class)
                href=model.link(to)
                data-do="month"
                data-month=to.to_string()
                data-idle={to == month}
            >
                <span>{label}</span>
            </a>
        }
    };
    view! {
        <div class="month-bar">
            <h1 id="month" aria-live="polite">{language.month(month)}</h1>
            {link("today", turn.today().month(), language.pick("Today", "今天"))}
            {link("prev", month.plus(-1), language.pick("Previous month", "上个月"))}
            {link("next", month.plus(1), language.pick("Next month", "下个月"))}
        </div>
    }
}

fn legend(language: Language) -> impl IntoView {
    let key = |name: &'static str, label: &'static str| view! { <li data-key=name>{label}</li> };
    let status_key = |status: Status| key(status.name(), language.status(status));
    let keys = vec![
        status_key(Status::Checked),
        status_key(Status::MadeUp),
        status_key(Status::Frozen),
        status_key(Status::Missed),
        key("makeable", language.pick("Can be made up", "可补签")),
    ];
    view! { <ul class="legend">{keys}</ul> }
}
