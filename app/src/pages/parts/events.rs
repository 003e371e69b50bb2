use daybit_shared::{ChangeKind, wire::Event};
use leptos::prelude::*;

use crate::language::{Language, say};

/// Operators also see the exact time and the source.
pub(crate) fn event_list(language: Language, events: &[Event], for_operator: bool) -> AnyView {
    if events.is_empty() {
        return view! { <p class="hint">{language.pick("Nothing here yet.", "暂无记录。")}</p> }
            .into_any();
    }
    let row = |event: &Event| {
        let when = event
            .day
            .map_or_else(|| event.at.date_naive().to_string(), |day| day.to_string());
        let written =
            for_operator.then(|| say!(language, "written", "写入于") + " " + &event.at.to_string());
        let source = event.source.clone().filter(|_| for_operator);
        let notes: Vec<_> = [Some(when), written, source, event.reason.clone()]
            .into_iter()
            .flatten()
            .collect();
        view! {
            <li data-event=event.kind.name()>
                <span>{headline(language, event)}<small>{notes.join(" · ")}</small></span>
                <b data-spent={event.points < 0}>{amounts(language, event)}</b>
            </li>
        }
    };
    view! { <ol class="rows">{events.iter().map(row).collect_view()}</ol> }.into_any()
}

fn headline(language: Language, event: &Event) -> String {
    let (status, imported) = (
        event.status.map_or("", |status| language.status(status)),
        language.days(event.days.len() as i64),
    );
    match (event.kind, event.milestones.last()) {
        (_, Some(days)) => say!(
            language,
            "{status}: {days}-day milestone",
            "{status}：达成连签 {days} 天"
        ),
        (ChangeKind::Checked | ChangeKind::MadeUp | ChangeKind::Frozen, _) => status.into(),
        (ChangeKind::Corrected, _) => say!(language, "Corrected to: {status}", "更正为：{status}"),
        (ChangeKind::Imported, _) => say!(language, "Imported {imported}", "导入 {imported}"),
        (ChangeKind::Adjusted, _) => language.pick("Balance adjusted", "余额调整").into(),
        (ChangeKind::SettingsChanged, _) => language.pick("Settings changed", "修改设置").into(),
        (ChangeKind::Erased, _) => language.pick("Data erased", "数据已删除").into(),
    }
}

fn amounts(
    language: Language,
    &Event {
        points,
        freezes,
        cards,
        ..
    }: &Event,
) -> String {
    let texts = [
        (points, language.points(points)),
        (freezes, language.freezes(freezes)),
        (cards, language.count(cards, "card", "张补签卡")),
    ];
    let signed = |(amount, text): (i64, String)| if amount > 0 { format!("+{text}") } else { text };
    texts
        .into_iter()
        .filter(|(amount, _)| *amount != 0)
        .map(signed)
        .collect::<Vec<_>>()
        .join(", ")
}
