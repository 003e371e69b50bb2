//! The month's count, and what the user has to spend.

use daybit_shared::Turn;
use leptos::prelude::*;

use super::model::Model;

pub(super) fn balances(model: &Model, turn: &Turn<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let balances = turn.user().account.balances;
    let month = model.month();
    let checked_days = model.marks(turn, month).unwrap_or_default().checked.count();
    let month_label = if month == turn.today().month() {
        language.pick("This month", "本月签到")
    } else {
        &language.month_name(month)
    };
    let figures = vec![
        figure("month", month_label, checked_days.into()),
        figure("points", language.pick("Points", "积分"), balances.points),
        figure(
            "freezes",
            language.pick("Freezes", "保护卡"),
            balances.freezes,
        ),
        figure(
            "make-ups",
            language.pick("Make-ups", "可补签"),
            turn.make_ups_left(),
        ),
    ];
    view! { <dl class="card balances">{figures}</dl> }
}

fn figure(name: &'static str, label: &str, value: i64) -> impl IntoView + use<> {
    view! {
        <div data-figure=name>
            <dt>{label.to_string()}</dt>
            <dd data-month-count={name == "month"}>{value.to_string()}</dd>
        </div>
    }
}
