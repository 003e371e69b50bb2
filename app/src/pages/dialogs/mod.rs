//! Small pages with one form each. The calendar links to them, and `public/dialogs.js` shows their
//! `.dialog-page` in a dialog.

mod preferences;
mod repair;
mod undo;

use leptos::prelude::*;

pub use self::preferences::track_preferences;
pub use self::repair::{RepairPage, repair};
pub use self::undo::{UndoPreview, undo};
use super::parts::alert;
use super::{FormName, Frame, Layout};
use crate::html::{Html, IntoHtml};

/// A page with only its flash message, for a form that was sent from a dialog.
pub fn news(frame: Frame<'_>) -> String {
    frame.render("", Layout::Alone, Html::new(""))
}

fn dialog_page(frame: Frame<'_>, title: &'static str, content: Html) -> String {
    let refusal = frame.refused(FormName::Dialog);
    let page = view! {
        <section class="card narrow dialog-page">
            <h1>{title}<small>{frame.subtitle()}</small></h1>
            {refusal.map(|refused| alert(frame.language(), &refused.page_error))}
            {content}
        </section>
    };
    frame.render(title, Layout::Alone, page.into_html())
}

/// The buttons at the end of a form.
fn choices(frame: Frame<'_>, confirm: String) -> Html {
    view! {
        <div class="choices">
            {way_back(frame, frame.language().pick("Cancel", "取消"))}
            <button class="button">{confirm}</button>
        </div>
    }
    .into_html()
}

/// In place of a form that the user cannot send.
fn dead_end(frame: Frame<'_>, why: String) -> Html {
    // A refusal has just said the same.
    let is_said = frame.refused(FormName::Dialog).is_some();
    view! {
        {(!is_said).then(|| view! { <p class="mine" data-why-not="">{why}</p> })}
        {way_back(frame, frame.language().pick("Back to the calendar", "返回日历"))}
    }
    .into_html()
}

fn way_back(frame: Frame<'_>, text: &'static str) -> Html {
    view! { <a class="button quiet" href=frame.track_url("/") data-close="">{text}</a> }.into_html()
}

/// One line of a preview.
struct Fact {
    /// For tests and themes.
    name: &'static str,
    label: String,
    value: String,
}

fn facts(facts: Vec<Fact>) -> Html {
    let line = |Fact { name, label, value }| {
        view! {
            <div data-fact=name>
                <dt>{label}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    view! { <dl class="facts">{facts.into_iter().map(line).collect_view()}</dl> }.into_html()
}

fn before_and_after(before: impl std::fmt::Display, after: impl std::fmt::Display) -> String {
    format!("{before} → {after}")
}
