//! The list of what an edit or an undo would change.

use std::collections::HashMap;

use leptos::prelude::*;

use super::inputs::{Input, Kind};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::FormData;

/// One thing that staff can change, such as "Day 3" with "+30 points". No two have the same label.
pub(super) struct Setting {
    pub(super) label: String,
    pub(super) value: String,
}

impl Setting {
    /// `None` for a field that is blank.
    pub(super) fn of_input(language: Language, input: &Input, form: &FormData) -> Option<Self> {
        let typed = form.named(input.name).filter(|typed| !typed.is_empty());
        let value = match &input.kind {
            Kind::Checkbox if typed.is_some() => language.pick("yes", "是"),
            Kind::Checkbox => language.pick("no", "否"),
            Kind::Select(choices) => {
                &choices
                    .iter()
                    .find(|choice| Some(&*choice.value) == typed)?
                    .text
            }
            Kind::Text | Kind::Number | Kind::Date | Kind::Time => typed?,
        };
        Some(Self {
            label: input.label.into(),
            value: value.into(),
        })
    }
}

/// `None` if nothing differs.
pub(super) fn changes(language: Language, old: &[Setting], new: &[Setting]) -> Option<Html> {
    let mut old_values: HashMap<_, _> = old
        .iter()
        .map(|setting| (&setting.label, &*setting.value))
        .collect();
    let none = language.pick("none", "无");
    let mut rows = Vec::new();
    for Setting { label, value } in new {
        let from = old_values.remove(label);
        if from != Some(value) {
            rows.push(row(label, from.unwrap_or(none), value));
        }
    }
    let removed = old
        .iter()
        .filter(|setting| old_values.contains_key(&setting.label));
    rows.extend(removed.map(|setting| row(&setting.label, &setting.value, none)));

    (!rows.is_empty()).then(|| {
        view! {
            <h2>{language.pick("What would change", "将要修改的内容")}</h2>
            <ul class="rows changes">{rows}</ul>
        }
        .into_html()
    })
}

fn row(label: &str, from: &str, to: &str) -> Html {
    view! {
        <li data-change="">
            <bdi>{label.to_string()}</bdi>
            <del><bdi>{from.to_string()}</bdi></del>
            "→"
            <ins><bdi>{to.to_string()}</bdi></ins>
        </li>
    }
    .into_html()
}
