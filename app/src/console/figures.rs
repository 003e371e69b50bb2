//! A row of labelled numbers.

use leptos::prelude::*;

use crate::html::{Html, IntoHtml};

pub(super) struct Figure {
    /// For tests and themes.
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) value: String,
}

pub(super) fn figures(figures: Vec<Figure>) -> Html {
    let entry = |figure: Figure| {
        view! {
            <div data-stat=figure.name>
                <dt>{figure.label}</dt>
                <dd>{figure.value}</dd>
            </div>
        }
    };
    view! { <dl class="figures">{figures.into_iter().map(entry).collect_view()}</dl> }.into_html()
}
