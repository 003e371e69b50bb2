//! Adds an amount that the user has typed to today's progress. Like a pause, it shows only once the
//! server has it.

use js_sys::{Math, Reflect};
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;
use web_sys::Event;

use super::Controller;
use super::sync::CallResult;
use crate::calendar::browser::client::Call;
use crate::calendar::browser::focus;
use crate::calendar::browser::js::property;
use crate::calendar::browser::outcome::click_result_in;
use crate::calendar::model::{AMOUNT_FORM, AmountFailure, SentAmount};

const INPUT: &str = "[name=amount]";

impl Controller {
    /// The browser has checked the amount by the time that it submits the form.
    pub(super) fn submitted(&'static self, event: &Event) {
        if property(&property(event, "target"), "id") == AMOUNT_FORM {
            event.prevent_default();
            self.add_typed_amount();
        }
    }

    /// To enter a failed amount again while its message shows is the same as to try again.
    fn add_typed_amount(&'static self) {
        let Some(amount) = typed_amount() else {
            return;
        };
        let day = self.read(|model| model.confirmed.today);
        let nonce = match self.failed_amount() {
            Some(failed) if failed.amount == amount && failed.day == day => failed.nonce,
            _ => nonce(),
        };
        self.add_amount(SentAmount { amount, day, nonce });
    }

    pub(super) fn failed_amount(&self) -> Option<SentAmount> {
        self.read(|model| Some(model.amount_failure.as_ref()?.sent))
    }

    pub(super) fn add_amount(&'static self, sent: SentAmount) {
        if self.read(|model| model.is_adding) {
            return;
        }
        self.update(|model| {
            model.is_adding = true;
            model.amount_failure = None;
            model.last_result = None;
        });
        spawn_local(async move {
            match self.call_and_apply(Call::AddAmount(sent)).await {
                CallResult::Answered { json } => self.added(sent.amount, &json),
                CallResult::Failed { code } => self.not_added(AmountFailure { sent, code }),
                CallResult::Abandoned => {}
            }
        });
    }

    fn added(&self, amount: u32, outcome: &JsValue) {
        // The user may be typing the next amount already.
        if typed_amount() == Some(amount) {
            clear_amount();
        }
        let mut result = click_result_in(outcome);
        if let Some(result) = &mut result {
            result.added = Some(amount);
        }
        self.update(|model| {
            model.is_adding = false;
            model.last_result = result;
        });
        self.announce(outcome);
    }

    fn not_added(&'static self, failure: AmountFailure) {
        self.update(|model| {
            model.is_adding = false;
            model.amount_failure = Some(failure);
        });
        self.scroll_frame_to(".problem");
        self.refresh();
    }
}

fn typed_amount() -> Option<u32> {
    let amount = property(focus::find(INPUT)?.as_ref(), "valueAsNumber").as_f64()?;
    (amount >= 1.0).then_some(amount as u32)
}

fn clear_amount() {
    if let Some(input) = focus::find(INPUT) {
        let _ = Reflect::set(&input, &"value".into(), &"".into());
    }
}

fn nonce() -> u64 {
    (Math::random() * u64::MAX as f64) as u64
}
