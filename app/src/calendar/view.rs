//! The whole island, as a function of the model.

use daybit_shared::{Blank, Excuse, Month, Status, Turn};
use leptos::prelude::*;

use super::balances::balances;
use super::cell::excuse_name;
use super::day_facts::DayFacts;
use super::grid::grid;
use super::hero::hero;
use super::model::Model;
use super::month_prizes::month_prizes;
use super::notice::notice;
use super::panel::panel;
use super::pauses::pauses;
use super::preview::Preview;
use super::receipt::Receipt;
use super::unmarked::Unmarked;

pub(super) fn calendar(model: &Model) -> impl IntoView + use<> {
    let turn = model.turn();
    let upcoming = turn.upcoming();
    let preview = model
        .previewed_day()
        .and_then(|day| Preview::of(&turn, day));
    let facts = |day| DayFacts::of(model, &turn, day);
    let days: Vec<_> = model.month().days().map(facts).collect();
    view! {
        <form
            class="calendar"
            method="post"
            action=model.form_action()
            data-hydrated={model.is_hydrated && !model.is_waiting}
            data-waiting=model.is_waiting
            data-celebrate=model.receipt.as_ref().and_then(Receipt::celebration)
        >
            <div class="cards">
                {hero(model, &turn, &upcoming)}
                {balances(model, &turn)}
                <div class="card month">
                    {month_bar(model, &turn)}
                    {grid(model, &turn, &days, preview.as_ref())}
                    {panel(model, &turn, preview.as_ref())}
                    {legend(model, &turn, &days)}
                </div>
                {month_prizes(model.goods(), &upcoming)}
                {pauses(model, &turn)}
            </div>
            {notice(model)}
            {track_field(model)}
        </form>
    }
}

/// A button that sends the form by GET drops the query of its action.
fn track_field(model: &Model) -> Option<impl IntoView + use<>> {
    let track = model.setup.track;
    (!track.is_default())
        .then(|| view! { <input type="hidden" name="track" value=track.to_string()/> })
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

fn legend(model: &Model, turn: &Turn<'_>, days: &[DayFacts]) -> impl IntoView + use<> {
    let language = model.setup.language;
    let key = |name: &'static str, label: &'static str| view! { <li data-key=name>{label}</li> };
    let status_key = |status: Status| key(status.name(), language.status(status));
    let mut keys = vec![
        status_key(Status::Checked),
        status_key(Status::MadeUp),
        status_key(Status::Frozen),
    ];
    if turn.user().history.week_rule().is_none() {
        keys.push(status_key(Status::Missed));
    }
    keys.push(key("makeable", language.pick("Can be made up", "可补签")));
    for excuse in [Excuse::RestDay, Excuse::Pause, Excuse::DayOff] {
        if days.iter().any(|day| day.excuse == Some(excuse)) {
            keys.push(key(excuse_name(excuse), language.excuse(excuse)));
        }
    }
    let early = Unmarked::Blank(Blank::BeforeFirstDay);
    if model.unmarked(turn, model.month().first_day()) == Some(early) {
        keys.push(key(early.name(), early.label(language)));
    }
    view! { <ul class="legend">{keys}</ul> }
}
