use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::FilledField;

pub(crate) struct Choice {
    pub(crate) value: String,
    pub(crate) text: String,
}

/// A labelled list.
pub(crate) fn select(language: Language, filled: &FilledField, choices: Vec<Choice>) -> Html {
    let name = filled.field.name();
    let option = |choice: Choice| {
        let is_chosen = choice.value == filled.value;
        view! { <option selected=is_chosen value=choice.value>{choice.text}</option> }
    };
    view! {
        <div class="field">
            <label for=name>{filled.field.label(language)}</label>
            <select id=name name=name aria-invalid=filled.aria_invalid()>
                {choices.into_iter().map(option).collect_view()}
            </select>
        </div>
    }
    .into_html()
}
