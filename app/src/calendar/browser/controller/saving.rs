//! Sends clicks to the server, and sends them again after a failure or on the next visit.

use leptos::prelude::document;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use super::Controller;
use super::sync::CallResult;
use crate::calendar::browser::click_storage::ClickStorage;
use crate::calendar::browser::client::Call;
use crate::calendar::browser::outcome::{click_result_in, reveal_in};
use crate::calendar::browser::timers::now;
use crate::calendar::browser::{focus, host};
use crate::calendar::model::{Click, Model};

const RESULT_SHOWN_MS: f64 = 4000.0;

impl Controller {
    /// Shows all the clicks at once, but sends them one by one. One may earn the points that the
    /// next one costs.
    pub(super) fn send_clicks(&'static self, mut clicks: Vec<Click>) {
        self.update(|model| clicks.retain(|click| model.click(*click)));
        let user_when_clicked = self.user_generation.get();
        spawn_local(async move {
            for click in clicks {
                if self.user_generation.get() == user_when_clicked {
                    self.save(click).await;
                }
            }
        });
    }

    async fn save(&'static self, click: Click) {
        match self.call_and_apply(Call::Write(click)).await {
            CallResult::Answered { json } => self.saved(click, &json),
            CallResult::Failed { code } => self.failed(click, &code),
            CallResult::Abandoned => {}
        }
    }

    fn saved(&'static self, click: Click, outcome: &JsValue) {
        let Some(result) = click_result_in(outcome) else {
            return self.failed(click, "unreachable");
        };
        self.update(|model| model.confirm(click, result));
        self.announce(outcome);
    }

    /// Reveals what only the server could decide, and tells other tabs and the host page.
    pub(super) fn announce(&self, outcome: &JsValue) {
        self.timers.result_expires.set(now() + RESULT_SHOWN_MS);
        let reveal = reveal_in(outcome).unwrap_or_default();
        let has_reveal = !reveal.is_empty();
        self.update(|model| model.reveal.add(reveal));
        if has_reveal {
            self.scroll_frame_to(".reveal");
        }
        self.tell_other_tabs();
        host::dispatch("daybit-outcome", outcome);
    }

    pub(super) fn tell_other_tabs(&self) {
        if let Some(tabs) = &self.other_tabs {
            let _ = tabs.post_message(&JsValue::NULL);
        }
    }

    fn failed(&'static self, click: Click, code: &str) {
        self.update(|model| model.roll_back(click, code));
        self.scroll_frame_to(".problem");
        // After a refusal the snapshot is out of date. After a lost answer the click may have been
        // stored.
        self.refresh();
    }

    /// An iframe is as tall as its content, so a message cannot stick to the screen's edge.
    pub(super) fn scroll_frame_to(&self, selector: &'static str) {
        let is_embedded = self.read(|model| model.setup.embedded);
        if is_embedded && document().has_focus().unwrap_or(false) {
            focus::reveal(selector);
        }
    }

    pub(super) fn resend_failures(&'static self) {
        self.send_clicks(self.read(Model::retries));
        self.resend_failed_pause();
    }

    /// Sends the clicks that earlier visits left unconfirmed. Only the first call for a user does
    /// anything.
    pub(super) fn resend_stored_clicks(&'static self, user: &str) {
        if self.click_storage.borrow().is_some() {
            return;
        }
        let click_storage = self.read(|model| ClickStorage::open(&model.setup, user));
        let clicks = self.read(|model| click_storage.clicks_to_send(model));
        self.click_storage.replace(Some(click_storage));
        self.send_clicks(clicks);
    }
}
