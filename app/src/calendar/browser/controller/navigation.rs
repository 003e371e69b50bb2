//! Changes the month in place, and keeps the address bar, the title and links in step.

use daybit_shared::Month;
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

use super::Controller;
use crate::calendar::model::Model;

impl Controller {
    pub(super) fn go_to(&'static self, month: Month) {
        if month == self.read(Model::month) {
            return;
        }
        let is_embedded = self.read(|model| model.setup.embedded);
        if !is_embedded && let Ok(history) = window().history() {
            let url = self.read(|model| model.link(month));
            let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&url));
        }
        self.show(Some(month));
    }

    /// Shows the month in the address bar, after the browser's back or forward.
    pub(super) fn follow_address(&'static self) {
        self.show(month_in_address());
    }

    /// `None` means today's month.
    fn show(&'static self, month: Option<Month>) {
        self.update(|model| {
            model.setup.month = month;
            model.setup.dialog_day = None;
            model.pointed_day = None;
            model.focus = None;
        });
        self.update_title_and_links();
        self.fetch_archived_months();
    }

    /// Makes the page's title, address and links name the month that is shown.
    pub(super) fn update_title_and_links(&self) {
        self.read(|model| {
            let month = model.setup.language.month(model.month());
            let title = document().title();
            if let Some((_old_month, site)) = title.split_once('·') {
                document().set_title(&format!("{month} ·{site}"));
            }
            if !model.setup.embedded {
                correct_address(model);
                correct_links(model);
            }
        });
    }
}

fn month_in_address() -> Option<Month> {
    let path = window().location().pathname().ok()?;
    path.rsplit('/').next()?.parse().ok()
}

/// Removes `ask=`, which a form without scripts leaves in the query. Also replaces the month, if
/// midnight has begun a new one.
fn correct_address(model: &Model) {
    let location = window().location();
    let url = if month_in_address().is_some_and(|month| month != model.month()) {
        model.link(model.month())
    } else if location.search().is_ok_and(|query| query.contains("ask=")) {
        model
            .setup
            .track
            .added_to(&location.pathname().unwrap_or_default())
    } else {
        return;
    };
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&url));
    }
}

fn correct_links(model: &Model) {
    let find = |selector| document().query_selector(selector).ok()?;
    if let Some(tab) = find("[data-tab=year]") {
        let href = format!("{}/calendar/{}", model.setup.base, model.month().year());
        let _ = tab.set_attribute("href", &model.setup.track.added_to(&href));
    }
    // The language link still has the query that the page was loaded with.
    if let Some(switch) = find("a.language")
        && let Some(tag) = switch.get_attribute("lang")
    {
        let _ = switch.set_attribute("href", &model.setup.track.added_to(&format!("?lang={tag}")));
    }
}
