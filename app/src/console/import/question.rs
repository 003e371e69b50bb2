//! One question about a file, with its answers.

use leptos::prelude::*;

use super::ImportFilePage;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

/// Its texts are already in the page's language.
pub struct ImportQuestion {
    pub text: String,
    /// Lines from the file, with remarks in English.
    pub evidence: Vec<String>,
    pub answers: Vec<ImportAnswer>,
    pub takes_several: bool,
    /// What is wrong with the reply that has just been sent.
    pub fault: Option<String>,
}

pub struct ImportAnswer {
    pub meaning: String,
    pub flags: String,
    /// What stands for the value, if one has to be typed.
    pub placeholder: Option<&'static str>,
    pub is_chosen: bool,
    pub typed: String,
}

pub(super) fn form(frame: Frame<'_>, page: &ImportFilePage, question: &ImportQuestion) -> Html {
    let evidence = (!question.evidence.is_empty()).then(|| {
        view! { <p class="hint verbatim" lang="en">{question.evidence.join("\n")}</p> }
    });
    let fault = question.fault.clone();
    let answers = question.answers.iter().enumerate();
    let rows = answers.map(|(index, answer)| row(index, answer, question.takes_several));
    let content = view! {
        <fieldset>
            <legend>{question.text.clone()}</legend>
            {evidence}
            {fault.map(|fault| view! { <p class="problem" role="alert">{fault}</p> })}
            <ul class="rows">{rows.collect_view()}</ul>
        </fieldset>
        <button class="button">{frame.language().pick("Go on", "继续")}</button>
    };
    page.form(frame, "answer", content)
}

fn row(index: usize, answer: &ImportAnswer, takes_several: bool) -> Html {
    let (input_type, name) = if takes_several {
        ("checkbox", format!("answer.{index}"))
    } else {
        ("radio", "answer".into())
    };
    let text_field = answer.placeholder.map(|placeholder| {
        view! {
            <input
                type="text"
                name=format!("typed.{index}")
                aria-label=answer.meaning.clone()
                placeholder=placeholder
                value=answer.typed.clone()
            />
        }
    });
    view! {
        <li>
            <label>
                <input type=input_type name=name value=index.to_string() checked=answer.is_chosen/>
                <span>
                    <bdi>{answer.meaning.clone()}</bdi>
                    <small><code>{answer.flags.clone()}</code></small>
                </span>
            </label>
            {text_field}
        </li>
    }
    .into_html()
}
