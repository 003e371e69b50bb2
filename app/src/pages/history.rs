use daybit_shared::{Turn, wire::Event};
use leptos::prelude::*;

use super::frame::{Frame, Place};
use super::parts::event_list;

/// What was earned and spent, newest first. `older` is the cursor of the next page.
pub fn history(frame: Frame<'_>, turn: &Turn<'_>, events: &[Event], older: Option<i64>) -> String {
    let language = frame.language();
    let title = language.pick("Points history", "积分明细");
    let older = older.map(|before| {
        view! { <a class="button quiet" href=format!("?before={before}")>{language.pick("Older", "更早")}</a> }
    });
    frame.render(title, Place::Tab("history", turn.today()), || {
        view! {
            <section class="card narrow">
                <h1>{title}<small>{language.points(turn.user().account.balances.points)}</small></h1>
                {event_list(language, events, false)}
                {older}
            </section>
        }
        .into_any()
    })
}
