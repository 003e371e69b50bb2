//! A row of labelled numbers.

use leptos::prelude::*;

pub(super) struct Figure {
    /// For tests and themes.
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) value: String,
}

pub(super) fn figures(figures: Vec<Figure>) -> AnyView {
    let entry = |figure: Figure| {
        view! {
            <div data-stat=figure.name>
                <dt>{figure.label}</dt>
                <dd>{figure.value}</dd>
            </div>
        }
    };
    view! { <dl class="figures">{figures.into_iter().map(entry).collect_view()}</dl> }.into_any()
}
