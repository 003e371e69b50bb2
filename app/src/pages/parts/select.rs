use leptos::prelude::*;

use crate::html::{Html, IntoHtml};

/// A labelled list.
pub(crate) struct Select<'a> {
    pub(crate) label: &'static str,
    /// The name of the form's field.
    pub(crate) name: &'static str,
    /// The value that is selected at first.
    pub(crate) chosen: &'a str,
    pub(crate) choices: Vec<Choice>,
}

pub(crate) struct Choice {
    pub(crate) value: String,
    pub(crate) text: String,
}

impl Select<'_> {
    pub(crate) fn view(self) -> Html {
        let option = |choice: Choice| {
            let is_chosen = choice.value == self.chosen;
            view! { <option selected=is_chosen value=choice.value>{choice.text}</option> }
        };
        view! {
            <div class="field">
                <label for=self.name>{self.label}</label>
                <select id=self.name name=self.name>
                    {self.choices.into_iter().map(option).collect_view()}
                </select>
            </div>
        }
        .into_html()
    }
}
