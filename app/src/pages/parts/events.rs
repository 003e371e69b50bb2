//! A user's events, as a list.

use daybit_shared::{Day, Event, EventDetails, TrackPreferences, UndoneWrite, UserBoost};
use leptos::prelude::*;

use super::event_headline::{amount_text, headline};
use super::event_parts::event_parts;
use super::reminder_text;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    User,
    /// Also sees the exact time, the source and the key that acted.
    Operator,
}

/// One page of a user's events.
pub struct EventList {
    /// Newest first.
    pub events: Vec<DatedEvent>,
    /// The cursor of the events after these.
    pub newer: Option<i64>,
    /// The cursor of the events before these.
    pub older: Option<i64>,
}

pub struct DatedEvent {
    pub event: Event,
    /// By the user's clock.
    pub written_on: Day,
}

/// Gives what ends an event's row, such as a link.
type RowEnd<'a> = &'a dyn Fn(&Event) -> Option<Html>;

/// `link` leads to this page, and ends in `?` or `&`.
pub(crate) fn event_list(
    frame: Frame<'_>,
    list: &EventList,
    audience: Audience,
    link: &str,
    row_end: RowEnd<'_>,
) -> Html {
    let language = frame.language();
    let rows = list
        .events
        .iter()
        .map(|dated| row(frame, dated, audience, row_end));
    let rows = if list.events.is_empty() {
        let text = language.pick("Nothing here yet.", "暂无记录。");
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        view! { <ol class="rows">{rows.collect_view()}</ol> }.into_html()
    };
    view! {
        {rows}
        {paging(language, list, link)}
    }
    .into_html()
}

fn paging(language: Language, list: &EventList, link: &str) -> Option<Html> {
    let button = |href: String, text: &'static str| {
        view! { <a class="button quiet" href=href>{text}</a> }
    };
    let mut buttons = Vec::new();
    if let Some(after) = list.newer {
        buttons.push(button(
            format!("{link}after={after}"),
            language.pick("Newer", "较新"),
        ));
    }
    if let Some(before) = list.older {
        buttons.push(button(
            format!("{link}before={before}"),
            language.pick("Older", "更早"),
        ));
    }
    (!buttons.is_empty()).then(|| view! { <p class="paging">{buttons}</p> }.into_html())
}

fn row(frame: Frame<'_>, dated: &DatedEvent, audience: Audience, row_end: RowEnd<'_>) -> Html {
    let formatter = frame.formatter();
    let language = formatter.language;
    let event = &dated.event;
    let unit = frame.streak_unit(event.track.unwrap_or_default());
    let parts = event_parts(formatter, event, unit);
    let mut net = formatter.change(&event.amounts);
    if net.is_empty() && !parts.is_empty() {
        net = language.points(0);
    }
    let part = |text: String| view! { <small data-part="">{text}</small> };
    view! {
        <li data-event=event.details.event_type().name()>
            <span>
                {headline(frame, event, unit)}
                <small>{notes(frame, dated, audience)}</small>
                {parts.into_iter().map(part).collect_view()}
            </span>
            <b data-spent={event.amounts.points < 0}>{net}</b>
            {row_end(event)}
        </li>
    }
    .into_html()
}

fn notes(frame: Frame<'_>, dated: &DatedEvent, audience: Audience) -> String {
    let language = frame.language();
    let DatedEvent { event, written_on } = dated;
    let mut notes = vec![event.details.day().unwrap_or(*written_on).to_string()];
    let track = event
        .track
        .filter(|track| !track.is_default() || frame.tracks.len() > 1);
    notes.extend(track.map(|track| frame.track_title(track)));
    match event.details {
        EventDetails::Checked {
            order: Some(order), ..
        } => {
            let order = language.order(order);
            notes.push(say!(language, "{order} that day", "当天{order}"));
        }
        EventDetails::Opened { earned_on } => {
            notes.push(say!(
                language,
                "earned on {earned_on}",
                "获得于 {earned_on}"
            ));
        }
        EventDetails::StreakRepaired { .. } => {
            notes.push(say!(
                language,
                "bought on {written_on}",
                "修复于 {written_on}"
            ));
        }
        EventDetails::Undone { ref write, .. } => {
            if let UndoneWrite::StreakRepair { days } = write {
                notes.push(language.list_of_days(days));
            }
            if event.details.day().is_some_and(|day| day != *written_on) {
                notes.push(say!(
                    language,
                    "undone on {written_on}",
                    "撤销于 {written_on}"
                ));
            }
        }
        EventDetails::Merged { ref from } if audience == Audience::Operator => {
            notes.push(say!(language, "from the user {from}", "来自用户 {from}"));
        }
        EventDetails::PreferencesSet { preferences } => {
            notes.extend(preference_notes(frame, event, preferences));
        }
        EventDetails::MadeUp { .. } => {
            notes.push(say!(
                language,
                "bought on {written_on}",
                "补签于 {written_on}"
            ));
        }
        EventDetails::Corrected { .. } => {
            notes.push(say!(
                language,
                "corrected on {written_on}",
                "更正于 {written_on}"
            ));
        }
        EventDetails::PauseSet { days } | EventDetails::PauseEnded { days } => {
            notes.push(language.range(days));
        }
        EventDetails::BoostSet {
            boost: UserBoost {
                until: Some(until), ..
            },
        } => {
            let until = until.to_date_time();
            notes.push(say!(language, "until {until}", "有效期至 {until}"));
        }
        _ => {}
    }
    if audience == Audience::Operator {
        let at = event.at;
        notes.push(say!(language, "written {at}", "写入于 {at}"));
        notes.extend(event.metadata.source.clone());
        notes.extend(event.metadata.import.as_deref().map(String::from));
        let key = event.metadata.api_key.as_deref();
        notes.extend(key.map(|key| say!(language, "by the key {key}", "操作密钥：{key}")));
    }
    notes.extend(event.reason().map(String::from));
    notes.retain(|note| !note.is_empty());
    notes.join(" · ")
}

/// What the user's own choices are afterwards.
fn preference_notes(frame: Frame<'_>, event: &Event, preferences: TrackPreferences) -> Vec<String> {
    let language = frame.language();
    let mut notes = Vec::new();
    if let Some(goal) = preferences.goal {
        let goal = amount_text(frame, event, goal);
        notes.push(say!(language, "Goal: {goal}", "目标：{goal}"));
    }
    if let Some(remind_at) = preferences.remind_at {
        let time = reminder_text(language, remind_at);
        notes.push(say!(language, "Reminder: {time}", "提醒：{time}"));
    }
    if notes.is_empty() {
        notes.push(say!(language, "Back to the defaults", "已恢复默认"));
    }
    notes
}
