//! The month's count, and what the user has to spend.

use daybit_shared::Turn;
use leptos::prelude::*;

use super::model::Model;

pub(super) fn balances(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let balances = turn.user().account.balances;
    let month = model.month();
    let checked_days = match model.checked_days(turn, month) {
        Some(count) => count.to_string(),
        None => "–".into(),
    };
    let month_label = if month == turn.today().month() {
        language.pick("This month", "本月签到")
    } else {
        &language.month_name(month)
    };
    let figures = vec![
        figure("month", month_label, checked_days),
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
        figure(
            "make-ups",
            language.pick("Make-ups", "可补签"),
            turn.make_ups_left().to_string(),
        ),
    ];
    view! { <dl class="card balances">{figures}</dl> }
}

fn figure(name: &'static str, label: &str, value: String) -> impl IntoView + use<> {
    view! {
        <div data-figure=name>
            <dt>{label.to_string()}</dt>
            <dd data-month-count={name == "month"}>{value}</dd>
        </div>
    }
}
