use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

/// Links to the same page in each track. `path` may have a query. `None` if there is only one.
pub(super) fn track_choice(frame: Frame<'_>, path: &str) -> Option<Html> {
    let links = frame.tracks.iter().map(|rules| {
        view! {
            <a
                href=rules.track.added_to(&frame.url(path))
                aria-current=(rules.track == frame.track).then_some("true")
            >
                <bdi>{frame.language().track(rules)}</bdi>
            </a>
        }
    });
    let label = frame.language().pick("Tracks", "签到活动");
    let choice =
        view! { <nav class="segments tracks" aria-label=label>{links.collect_view()}</nav> };
    (frame.tracks.len() > 1).then(|| choice.into_html())
}
