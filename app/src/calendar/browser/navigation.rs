//! Changes the month in place, and keeps the address bar and the title in step.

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

    /// After the browser's back or forward.
    pub(super) fn follow_address(&'static self) {
        let path = window().location().pathname().unwrap_or_default();
        let last_segment = path.rsplit('/').next();
        self.show(last_segment.and_then(|month| month.parse().ok()));
    }

    /// `None` follows today.
    fn show(&'static self, month: Option<Month>) {
        self.change(|model| {
            model.setup.month = month;
            model.setup.asking = None;
            model.pointed = None;
        });
        self.show_title();
        self.fetch_archived_months();
    }

    pub(super) fn show_title(&self) {
        let month = self.read(|model| model.setup.language.month(model.month()));
        document().set_title(&format!("{month} · daybit"));
    }
}
