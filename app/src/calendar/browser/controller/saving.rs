//! Sees each click through to the server's answer, over failures and visits.

use daybit_shared::{Amounts, Table};
use js_sys::{Array, Reflect};
use leptos::prelude::document;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};

use super::Controller;
use super::sync::Exchange;
use crate::calendar::browser::click_storage::Journal;
use crate::calendar::browser::client::Call;
use crate::calendar::browser::js::property;
use crate::calendar::browser::timers::now;
use crate::calendar::browser::{focus, host};
use crate::calendar::model::{Click, Model, Receipt};

const RECEIPT_MS: f64 = 4000.0;

impl Controller {
    /// Shows them all at once, but sends them in turn: one may earn what the next one costs.
    pub(super) fn send_clicks(&'static self, mut clicks: Vec<Click>) {
        self.change(|model| clicks.retain(|click| model.click(*click)));
        let user_when_clicked = self.user_number.get();
        spawn_local(async move {
            for click in clicks {
                if self.user_number.get() == user_when_clicked {
                    self.save(click).await;
                }
            }
        });
    }

    async fn save(&'static self, click: Click) {
        match self.exchange(Call::Write(click)).await {
            Exchange::Answered { json } => self.saved(click, &json),
            Exchange::Failed { code } => self.failed(click, &code),
            Exchange::Abandoned => {}
        }
    }

    fn saved(&'static self, click: Click, outcome: &JsValue) {
        let Some(receipt) = receipt_in(outcome) else {
            return self.failed(click, "unreachable");
        };
        self.timers.receipt_ends.set(now() + RECEIPT_MS);
        self.change(|model| model.settle(click, receipt));
        self.tell_other_tabs();
        host::tell("daybit-outcome", outcome);
    }

    pub(super) fn tell_other_tabs(&self) {
        if let Some(tabs) = &self.other_tabs {
            let _ = tabs.post_message(&JsValue::NULL);
        }
    }

    fn failed(&'static self, click: Click, code: &str) {
        self.change(|model| model.roll_back(click, code));
        // A frame is as tall as its content, so the notice cannot stick to the screen's edge.
        let is_embedded = self.read(|model| model.setup.embedded);
        if is_embedded && document().has_focus().unwrap_or(false) {
            focus::reveal(".problem");
        }
        // A refusal means that our facts were old, and a failure may have been stored after all.
        self.refresh();
    }

    pub(super) fn resend(&'static self) {
        self.send_clicks(self.read(Model::retries));
    }

    /// Finishes or reports what earlier visits left unconfirmed. Only the first call does anything.
    pub(super) fn resume(&'static self, user: &str) {
        if self.journal.borrow().is_some() {
            return;
        }
        let journal = self.read(|model| Journal::open(&model.setup, user));
        let clicks = journal.clicks().to_vec();
        self.journal.replace(Some(journal));
        self.send_clicks(clicks);
    }
}

fn receipt_in(outcome: &JsValue) -> Option<Receipt> {
    let reward = property(outcome, "reward");
    let number = |object: &JsValue, name: &str| Some(property(object, name).as_f64()? as i64);
    let counts = property(&reward, "items");
    let mut items = Table::default();
    for id in Reflect::own_keys(&counts).ok()? {
        let id = id.as_string()?;
        items.set(id.parse().ok()?, number(&counts, &id)?);
    }
    let milestones: Array = property(&reward, "milestones").unchecked_into();
    Some(Receipt {
        new: property(outcome, "new").as_bool()?,
        day: property(outcome, "day").as_string()?.parse().ok()?,
        earned: Amounts {
            points: number(&reward, "points")?,
            freezes: number(&reward, "freezes")?,
            cards: number(&reward, "cards")?,
            items: items.into(),
        },
        milestone: milestones
            .iter()
            .last()
            .and_then(|days| days.as_f64())
            .map(|days| days as u32),
        price: None,
    })
}
