//! Moves the focus, and scrolls new things into view.
//!
//! Each function spawns a task, which runs after the render that the last update has queued.

use daybit_shared::Day;
use leptos::prelude::document;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

const TAB_STOP: &str = "[data-day]:not([tabindex])";

pub(super) fn find(selector: &str) -> Option<HtmlElement> {
    let element = document().query_selector(selector).ok()??;
    Some(element.unchecked_into())
}

pub(super) fn move_to(selector: String) {
    spawn_local(async move {
        if let Some(element) = find(&selector) {
            let _ = element.focus();
        }
    });
}

pub(super) fn move_to_day(day: Day) {
    move_to(format!("[data-day='{day}']"));
}

/// Scrolls no further than it must.
pub(super) fn reveal(selector: &'static str) {
    spawn_local(async move {
        if let Some(element) = find(selector) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}

/// If the render removes or hides the control that has the focus, the grid takes it.
pub(super) fn keep_after_render() {
    let Some(focused) = find(".calendar :focus") else {
        return;
    };
    // Only someone at the keyboard needs to see where it went.
    let options = FocusOptions::new();
    options.set_prevent_scroll(!focused.matches(":focus-visible").unwrap_or(false));
    spawn_local(async move {
        let has_moved_on = find(".calendar :focus").is_some_and(|now| is_shown(&now));
        if !is_shown(&focused)
            && !has_moved_on
            && let Some(day) = find(TAB_STOP)
        {
            let _ = day.focus_with_options(&options);
        }
    });
}

fn is_shown(element: &Element) -> bool {
    element.client_width() > 0
}
