//! The card that shows a month: its name, the grid of its days, a preview panel and a legend.

mod cell;
mod grid;
mod legend;
mod month_bar;
mod panel;
mod week_cell;

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use self::grid::grid;
use self::legend::legend;
use self::month_bar::month_bar;
use self::panel::panel;
use super::day_facts::DayFacts;
use super::inert::inert;
use crate::calendar::model::{Model, Preview};

pub(super) fn month_card(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let preview = model
        .previewed_day()
        .and_then(|day| Preview::of(engine, day));
    let days = DayFacts::of_month(model, engine);
    view! {
        <div class="card month">
            {month_bar(model, engine)}
            {grid(model, engine, &days, preview.as_ref())}
            {panel(model, engine, preview.as_ref())}
            {inert(legend(model, engine, &days).to_html())}
        </div>
    }
}
