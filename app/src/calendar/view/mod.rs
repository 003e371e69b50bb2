//! The whole island, as a function of the model.

mod alert;
mod balances;
mod day_facts;
mod meter;
mod month_card;
mod month_prizes;
mod pauses;
mod streak_card;

#[cfg(feature = "ssr")]
pub(crate) use self::{pauses::PAUSE_FORM, streak_card::reward_strip::strip};

use leptos::prelude::*;

use self::alert::notice;
use self::balances::balances;
use self::day_facts::DayFacts;
use self::month_card::{grid::grid, legend::legend, month_bar::month_bar, panel::panel};
use self::month_prizes::month_prizes;
use self::pauses::pauses;
use self::streak_card::hero;
use crate::calendar::model::{Model, Preview, Receipt};

pub(super) fn calendar(model: &Model) -> impl IntoView + use<> {
    let engine = model.engine();
    let upcoming = engine.upcoming();
    let preview = model
        .previewed_day()
        .and_then(|day| Preview::of(&engine, day));
    let days = DayFacts::of_month(model, &engine);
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
                {hero(model, &engine, &upcoming)}
                {balances(model, &engine)}
                <div class="card month">
                    {month_bar(model, &engine)}
                    {grid(model, &engine, &days, preview.as_ref())}
                    {panel(model, &engine, preview.as_ref())}
                    {legend(model, &engine, &days)}
                </div>
                {month_prizes(model.formatter(), &upcoming)}
                {pauses(model, &engine)}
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
