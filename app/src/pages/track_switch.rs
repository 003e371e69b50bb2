//! The links between tracks: those that run, those that are announced, and those that have just
//! ended.

use daybit_shared::{Day, Phase, Rules, RulesEngine};
use leptos::prelude::*;

use super::Frame;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::language::say;

/// For how many days an ended track stays in the switch. After that, the list of tracks has it.
const DAYS_SHOWN_AFTER_END: i64 = 7;

/// `running` has the user's state in each running track. `None` if there is no other track.
pub(super) fn track_switch(
    frame: Frame<'_>,
    running: &[&RulesEngine<'_>],
    today: Day,
) -> Option<Html> {
    if frame.tracks.len() < 2 {
        return None;
    }
    let language = frame.language();
    let mut links = Vec::from_iter(
        running
            .iter()
            .map(|engine| link(frame, engine.rules(), Some(engine), today)),
    );
    let mut has_more = false;
    for rules in frame.tracks {
        match rules.phase(today) {
            Phase::Running => {}
            Phase::Ended { ends }
                if rules.track != frame.track && today.days_since(ends) > DAYS_SHOWN_AFTER_END =>
            {
                has_more = true
            }
            Phase::ToCome { .. } | Phase::Ended { .. } => {
                links.push(link(frame, rules, None, today))
            }
        }
    }
    let more = has_more.then(|| {
        let text = language.pick("Past check-ins", "往期活动");
        view! { <a class="more" href=frame.url("/tracks")>{text}</a> }
    });
    // `public/track-switch.js` fetches the switch again from this page.
    let source = frame.track_url(&format!("/calendar/{}", today.month()));
    let switch = view! {
        <nav class="track-switch" aria-label=language.pick("Check-ins", "签到活动") data-source=source>
            {links}
            {more}
        </nav>
        <script type="module" src=frame.site.assets.track_switch.clone()></script>
    };
    Some(switch.into_html())
}

/// `engine` is `None` unless the track is running.
fn link(frame: Frame<'_>, rules: &Rules, engine: Option<&RulesEngine<'_>>, today: Day) -> Html {
    let language = frame.language();
    let is_shown = rules.track == frame.track;
    // A click can check the track that is shown, so the style sheet takes its state from the
    // calendar.
    let engine = engine.filter(|_| !is_shown);
    let is_done = engine.is_some_and(|engine| engine.status(engine.today()).is_checked());
    let mut notes = Vec::from_iter(engine.map(|engine| state_today(language, engine)));
    notes.extend(language.phase(rules, today));
    view! {
        <a
            href=frame.calendar_url(rules, today)
            data-track=rules.track.to_string()
            data-checked=is_done
            data-closed=!rules.runs_on(today)
            aria-current=is_shown.then_some("page")
        >
            <bdi>{language.track(rules)}</bdi>
            <small>{notes.join(" · ")}</small>
        </a>
    }
    .into_html()
}

fn state_today(language: Language, engine: &RulesEngine<'_>) -> String {
    let today = engine.today();
    if engine.status(today).is_checked() {
        say!(language, "Done today", "今日已签")
    } else if let Some(excuse) = engine.marks(today.month()).excuses.of(today) {
        language.excuse(excuse).into()
    } else {
        say!(language, "Open today", "今日未签")
    }
}
