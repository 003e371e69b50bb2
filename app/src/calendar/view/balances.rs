//! The month's count, and what the user has to spend.

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use crate::calendar::model::Model;

pub(super) fn balances(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let balances = &engine.user().account.balances;
    let month = model.month();
    let checked_days = model.checked_days(engine, month);
    let month_label = if month == engine.today().month() {
        language.pick("This month", "本月签到")
    } else {
        &language.month_name(month)
    };
    let mut figures = vec![
        figure(
            "points",
            language.pick("Points", "积分"),
            balances.points.to_string(),
        ),
        figure(
            "freezes",
            language.pick("Freezes", "保护卡"),
            balances.freezes.to_string(),
        ),
    ];
    if engine.rules().users_may_make_up() {
        figures.push(figure(
            "make-ups",
            language.pick("Make-ups", "可补签"),
            engine.make_ups_left().to_string(),
        ));
    }
    view! { <dl class="card balances">{month_figure(month_label, checked_days)}{figures}</dl> }
}

/// `data-month-count` promises a number, so a count that is unknown goes without it.
fn month_figure(label: &str, count: Option<u32>) -> impl IntoView + use<> {
    let text = count.map_or("–".into(), |count| count.to_string());
    view! {
        <div data-figure="month">
            <dt>{label.to_string()}</dt>
            <dd data-month-count=count.is_some()>{text}</dd>
        </div>
    }
}

fn figure(name: &'static str, label: &str, value: String) -> impl IntoView + use<> {
    view! {
        <div data-figure=name>
            <dt>{label.to_string()}</dt>
            <dd>{value}</dd>
        </div>
    }
}
