use daybit_shared::RulesEngine;
use leptos::prelude::*;

use super::parts::{Audience, event_list};
use super::{EventList, Frame, Layout, Tab};
use crate::html::IntoHtml;

/// What was earned and spent, newest first.
pub fn history(frame: Frame<'_>, engine: &RulesEngine<'_>, events: &EventList) -> String {
    let language = frame.language();
    let title = language.pick("Points history", "积分明细");
    let balance = language.points(engine.user().account.balances.points);
    let link = if frame.track.is_default() {
        "?".into()
    } else {
        format!("?track={}&", frame.track)
    };
    let content = view! {
        <section class="card narrow">
            <h1>
                {title}
                <small>{balance}</small>
            </h1>
            {event_list(frame, events, Audience::User, &link, &|_| None)}
        </section>
    };
    let layout = Layout::tab(Tab::History, engine.today());
    frame.render(title, layout, content.into_html())
}
