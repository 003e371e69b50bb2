//! What the user has chosen for single tracks, which goes before the settings.

use daybit_shared::{RemindAt, RulesEngine};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;
use crate::pages::parts::reminder_text;

pub(super) fn track_preferences(frame: Frame<'_>, tracks: &[&RulesEngine<'_>]) -> Option<Html> {
    if tracks.is_empty() {
        return None;
    }
    let title = frame.language().pick("In each check-in", "各活动的设置");
    let rows = tracks.iter().map(|engine| row(frame, engine));
    let card = view! {
        <section class="card narrow">
            <h2>{title}</h2>
            <ul class="rows">{rows.collect_view()}</ul>
        </section>
    };
    Some(card.into_html())
}

fn row(frame: Frame<'_>, engine: &RulesEngine<'_>) -> Html {
    let language = frame.language();
    let rules = engine.rules();
    let own = &engine.user().account.preferences;
    let mut notes = Vec::new();
    if let Some(goal) = engine.current_goal() {
        let goal = language.amount(goal, rules);
        notes.push(say!(language, "Goal: {goal}", "目标：{goal}"));
    }
    if rules.notices.remind_at.is_some() {
        let time = reminder_text(
            language,
            engine.reminder_time().map_or(RemindAt::Off, RemindAt::Time),
        );
        notes.push(match own.remind_at {
            Some(_) => say!(language, "Its own reminder: {time}", "单独提醒：{time}"),
            None => say!(language, "Reminder: {time}", "提醒：{time}"),
        });
    }
    let title = language.track(rules);
    let label = say!(language, "Change “{title}”", "修改“{title}”");
    let href = rules.track.added_to(&frame.url("/preferences"));
    view! {
        <li data-preferences=rules.track.to_string()>
            <span><bdi>{title}</bdi><small>{notes.join(" · ")}</small></span>
            <a class="button quiet" href=href aria-label=label>{language.pick("Change", "修改")}</a>
        </li>
    }
    .into_html()
}
