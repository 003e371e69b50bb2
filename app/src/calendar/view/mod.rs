//! The calendar's markup, as a function of the model. Each card that the user sees has a module.

mod alert;
mod balances;
mod day_facts;
mod draws;
mod inert;
mod meter;
mod month_card;
mod month_prizes;
mod pauses;
mod result_text;
mod streak_card;

#[cfg(feature = "ssr")]
pub(crate) use self::pauses::PAUSE_FORM;

use leptos::prelude::*;

use self::alert::alert;
use self::balances::balances;
use self::draws::reveal;
use self::inert::inert;
use self::month_card::month_card;
use self::month_prizes::month_prizes;
use self::pauses::pauses;
use self::streak_card::streak_card;
use crate::calendar::model::{ClickResult, Model};

pub(super) fn calendar(model: &Model) -> impl IntoView + use<> {
    let engine = model.engine();
    let upcoming = engine.upcoming();
    let shows_todays_month = model.month() == engine.today().month();
    let month_prizes = shows_todays_month.then(|| month_prizes(model.formatter(), &upcoming));
    view! {
        <form
            class="calendar"
            method="post"
            action=model.form_action()
            data-hydrated={model.is_hydrated && !model.awaits_user}
            data-waiting=model.awaits_user
            data-celebrate=model.last_result.as_ref().and_then(ClickResult::celebration)
        >
            <div class="cards">
                {streak_card(model, &engine, &upcoming)}
                {inert(balances(model, &engine).to_html())}
                {month_card(model, &engine)}
                {inert(month_prizes.to_html())}
                {pauses(model, &engine)}
            </div>
            {reveal(model)}
            {alert(model)}
            {track_field(model)}
        </form>
    }
}

/// Names the track in a field too. A button that sends the form by GET drops the query of the
/// form's action.
fn track_field(model: &Model) -> Option<impl IntoView + use<>> {
    let track = model.setup.track;
    (!track.is_default())
        .then(|| view! { <input type="hidden" name="track" value=track.to_string()/> })
}
