//! A user's events, as a list.

use daybit_shared::ChangeKind;
use daybit_shared::wire::Event;
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    User,
    /// Also sees the exact time and the source.
    Operator,
}

pub(crate) fn event_list(language: Language, events: &[Event], audience: Audience) -> Html {
    if events.is_empty() {
        let text = language.pick("Nothing here yet.", "暂无记录。");
        return view! { <p class="hint">{text}</p> }.into_html();
    }
    let rows = events.iter().map(|event| row(language, event, audience));
    view! { <ol class="rows">{rows.collect_view()}</ol> }.into_html()
}

/// Leads to the next page of events.
pub(crate) fn older_link(language: Language, href: String) -> Html {
    view! { <a class="button quiet" href=href>{language.pick("Older", "更早")}</a> }.into_html()
}

fn row(language: Language, event: &Event, audience: Audience) -> Html {
    view! {
        <li data-event=event.kind.name()>
            <span>
                {headline(language, event)}
                <small>{notes(language, event, audience)}</small>
            </span>
            <b data-spent={event.points < 0}>{amounts(language, event)}</b>
        </li>
    }
    .into_html()
}

fn headline(language: Language, event: &Event) -> String {
    let status = event.status.map_or("", |status| language.status(status));
    if let Some(days) = event.milestones.last() {
        return say!(
            language,
            "{status}: {days}-day milestone",
            "{status}：达成连签 {days} 天"
        );
    }
    match event.kind {
        ChangeKind::Checked | ChangeKind::MadeUp | ChangeKind::Frozen => status.into(),
        ChangeKind::Corrected => say!(language, "Corrected to: {status}", "更正为：{status}"),
        ChangeKind::Imported => {
            let days = language.days(event.days.len() as i64);
            say!(language, "Imported {days}", "导入 {days}")
        }
        ChangeKind::Adjusted => language.pick("Balance adjusted", "余额调整").into(),
        ChangeKind::SettingsChanged => language.pick("Settings changed", "修改设置").into(),
        ChangeKind::Erased => language.pick("Data erased", "数据已删除").into(),
    }
}

fn notes(language: Language, event: &Event, audience: Audience) -> String {
    let date = match event.day {
        Some(day) => day.to_string(),
        None => event.at.date_naive().to_string(),
    };
    let mut notes = vec![date];
    if audience == Audience::Operator {
        let at = event.at;
        notes.push(say!(language, "written {at}", "写入于 {at}"));
        notes.extend(event.source.clone());
    }
    notes.extend(event.reason.clone());
    notes.join(" · ")
}

/// Like `+10 points, -1 card`.
fn amounts(language: Language, event: &Event) -> String {
    let mut texts = Vec::new();
    let mut add = |amount: i64, text: String| {
        if amount > 0 {
            texts.push(format!("+{text}"));
        } else if amount < 0 {
            texts.push(text);
        }
    };
    add(event.points, language.points(event.points));
    add(event.freezes, language.freezes(event.freezes));
    add(event.cards, language.count(event.cards, "card", "张补签卡"));
    texts.join(", ")
}
