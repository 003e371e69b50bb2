//! A labelled progress bar.

use leptos::prelude::*;

pub(super) struct Meter {
    /// For the style sheet.
    pub(super) class: &'static str,
    pub(super) label: String,
    /// The bold text opposite the label.
    pub(super) figure: String,
    pub(super) value: u32,
    pub(super) full: u32,
}

pub(super) fn meter(meter: Meter) -> impl IntoView + use<> {
    view! {
        <label class=meter.class>
            <span>{meter.label}</span>
            <b>{meter.figure}</b>
            <progress max=meter.full.to_string() value=meter.value.to_string()></progress>
        </label>
    }
}
