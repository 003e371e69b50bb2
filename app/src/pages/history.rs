use daybit_shared::Turn;
use daybit_shared::wire::Event;
use leptos::prelude::*;

use super::parts::{Audience, event_list, older_link};
use super::{Frame, Place, Tab};
use crate::html::IntoHtml;

/// What was earned and spent, newest first. `older` is the cursor of the next page.
pub fn history(frame: Frame<'_>, turn: &Turn<'_>, events: &[Event], older: Option<i64>) -> String {
    let language = frame.language();
    let title = language.pick("Points history", "积分明细");
    let balance = language.points(turn.user().account.balances.points);
    let older = older.map(|before| older_link(language, format!("?before={before}")));
    let content = view! {
        <section class="card narrow">
            <h1>
                {title}
                <small>{balance}</small>
            </h1>
            {event_list(language, events, Audience::User)}
            {older}
        </section>
    };
    let place = Place::tab(Tab::History, turn.today());
    frame.render(title, place, content.into_html())
}
