//! Keeps the model in step with the server, the time and other tabs.

use daybit_shared::{ClientSnapshot, Month};
use leptos::prelude::{document, window};
use leptos::task::spawn_local;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};

use super::Controller;
use crate::calendar::browser::client::{Answer, Call};
use crate::calendar::browser::host;
use crate::calendar::browser::timers::{milliseconds, now};
use crate::calendar::model::{FailedMonth, Model};

const TICK_MS: i32 = 500;
const LEAST_MS_BETWEEN_READS: f64 = 2000.0;
/// This is long, because asking again does not fix a bad token.
const MS_BETWEEN_UNAUTHORIZED_READS: f64 = 600_000.0;

/// How a call ended.
pub(super) enum CallResult {
    Answered {
        json: JsValue,
    },
    Failed {
        code: String,
    },
    /// The host changed the user meanwhile.
    Abandoned,
}

impl Controller {
    pub(super) fn keep_in_sync(&'static self) {
        self.timers.start(self.read(|model| model.seconds_left));
        let tick = Closure::<dyn Fn()>::new(|| self.tick()).into_js_value();
        let _ = window()
            .set_interval_with_callback_and_timeout_and_arguments_0(tick.unchecked_ref(), TICK_MS);

        self.on(&window(), "offline", |this, _| {
            this.update(|model| model.report_outage("offline"));
        });
        self.on(&window(), "online", |this, _| this.refresh());
        self.on(&document(), "visibilitychange", |this, _| {
            if !document().hidden() {
                this.refresh();
            }
        });
        // `public/dialogs.js` has sent a form.
        self.on(&window(), "daybit-sent", |this, _| {
            this.update(|model| model.last_result = None);
            this.refresh();
            this.tell_other_tabs();
        });
        if let Some(tabs) = &self.other_tabs {
            self.on(tabs, "message", |this, _| this.refresh());
        }
        if let Some(tag) = self.read(|model| model.setup.user_tag.clone()) {
            self.resend_stored_clicks(&tag);
        }
        if self.read(|model| !model.confirmed.zone_known || model.awaits_user) {
            self.refresh();
        }
    }

    fn tick(&'static self) {
        let timers = &self.timers;
        let seconds_left = timers.seconds_left_today();
        if seconds_left == 0 || timers.has_clock_jumped() {
            timers.is_stale.set(true);
        }
        if timers.is_read_due() {
            self.refresh();
        }
        let minutes_shown = self.read(|model| model.seconds_left.div_ceil(60));
        if minutes_shown != seconds_left.div_ceil(60) {
            self.update(|model| model.seconds_left = seconds_left);
        }
        if now() > timers.result_expires.get() && self.read(|model| model.last_result.is_some()) {
            self.update(|model| model.last_result = None);
        }
    }

    pub(super) fn refresh(&'static self) {
        self.timers.next_read.set(now() + LEAST_MS_BETWEEN_READS);
        self.timers.is_stale.set(true);
        self.fetch(Call::Read);
    }

    pub(super) fn retry(&'static self) {
        self.resend_failures();
        self.refresh();
    }

    /// Fetches the month that is shown, and the one before it so that going back needs no wait.
    pub(super) fn fetch_archived_months(&'static self) {
        let shown = self.read(Model::month);
        for month in [shown, shown.plus(-1)] {
            if self.is_missing(month) {
                self.update(|model| model.failed_months.retain(|failed| failed.month != month));
                self.fetch(Call::ReadMonth(month));
            }
        }
    }

    fn is_missing(&self, month: Month) -> bool {
        self.read(|model| model.marks(&model.engine(), month).is_none())
    }

    fn fetch(&'static self, call: Call) {
        if self.read(|model| model.setup.embedded) && host::token().is_none() {
            return;
        }
        spawn_local(async move {
            let CallResult::Failed { code } = self.call_and_apply(call).await else {
                return;
            };
            if let Call::ReadMonth(month) = call {
                self.update(|model| model.failed_months.push(FailedMonth { month, code }));
            } else {
                self.read_failed(&code);
            }
        });
    }

    fn read_failed(&self, code: &str) {
        let pause = if matches!(code, "unauthorized" | "user_changed") {
            MS_BETWEEN_UNAUTHORIZED_READS
        } else {
            LEAST_MS_BETWEEN_READS
        };
        self.timers.next_read.set(now() + pause);
        self.timers.is_stale.set(true);
        self.update(|model| model.report_outage(code));
    }

    /// Makes a call, and applies the answer's snapshot to the model.
    pub(super) async fn call_and_apply(&'static self, call: Call) -> CallResult {
        let user_when_sent = self.user_generation.get();
        let count_when_sent = self.read(|model| model.answer_count);
        let is_same_user = || self.user_generation.get() == user_when_sent;
        let result = self.client.call(call, is_same_user).await;
        if !is_same_user() {
            return CallResult::Abandoned;
        }
        let Answer {
            snapshot,
            user,
            json,
        } = match result {
            Ok(answer) => answer,
            Err(code) => {
                host::dispatch("daybit-problem", &code.as_str().into());
                return CallResult::Failed { code };
            }
        };
        self.apply_snapshot(snapshot, count_when_sent);
        // Only now does an embedded calendar know its user.
        self.resend_stored_clicks(&user);
        if matches!(call, Call::Read) {
            // What made this read due may have changed the other tracks too.
            host::dispatch("daybit-read", &JsValue::NULL);
        }
        if !matches!(call, Call::ReadMonth(_)) {
            self.fetch_archived_months();
        }
        CallResult::Answered { json }
    }

    fn apply_snapshot(&'static self, snapshot: ClientSnapshot, count_when_sent: u32) {
        let today_ends = now() + milliseconds(snapshot.seconds_left);
        let had_outage = self.read(|model| model.outage.is_some());
        let old_price = self.dialog_price();
        let is_newest = self.update(|model| model.accept(snapshot, count_when_sent));
        if !is_newest {
            return;
        }
        self.timers.today_ends.set(today_ends);
        self.timers.is_stale.set(false);
        self.update_title_and_links();
        if self.dialog_price() != old_price {
            self.lock_dialog();
        }
        if had_outage {
            self.resend_failures();
        }
    }
}
