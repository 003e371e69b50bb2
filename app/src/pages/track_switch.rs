//! The links between the tracks that are running.

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use super::Frame;
use crate::html::{Html, IntoHtml};
use crate::language::say;

/// `running` has the user's state in each track. `None` if there is no other track to go to.
pub(super) fn track_switch(frame: Frame<'_>, running: &[&RulesEngine<'_>]) -> Option<Html> {
    if running
        .iter()
        .all(|engine| engine.rules().track == frame.track)
    {
        return None;
    }
    let label = frame.language().pick("Check-ins", "签到活动");
    let links = running
        .iter()
        .map(|engine| link(frame, engine))
        .collect_view();
    Some(view! { <nav class="track-switch" aria-label=label>{links}</nav> }.into_html())
}

fn link(frame: Frame<'_>, engine: &RulesEngine<'_>) -> Html {
    let language = frame.language();
    let rules = engine.rules();
    let today = engine.today();
    let is_shown = rules.track == frame.track;
    // A click can check the track that is shown, so the style sheet takes its state from the
    // calendar.
    let is_done = !is_shown && engine.status(today).is_checked();
    let mut notes = Vec::new();
    if !is_shown {
        notes.push(if is_done {
            say!(language, "Done today", "今日已签")
        } else if let Some(excuse) = engine.marks(today.month()).excuses.of(today) {
            language.excuse(excuse).into()
        } else {
            say!(language, "Open today", "今日未签")
        });
    }
    notes.extend(language.days_left(rules, engine.today()));
    view! {
        <a
            href=rules.track.added_to(&frame.url("/"))
            data-track=rules.track.to_string()
            data-checked=is_done
            aria-current=is_shown.then_some("page")
        >
            <bdi>{language.track(rules)}</bdi>
            <small>{notes.join(" · ")}</small>
        </a>
    }
    .into_html()
}
