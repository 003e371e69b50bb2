//! Keeps the model in step with the server, the time and other tabs.

use daybit_shared::{ClientSnapshot, Month};
use leptos::prelude::{document, window};
use leptos::task::spawn_local;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};

use super::client::{Answer, Call};
use super::timers::{milliseconds, now};
use super::{Controller, host};
use crate::calendar::Setup;
use crate::calendar::model::{Click, Model};

const TICK_MS: i32 = 500;
const CELEBRATION_MS: f64 = 4000.0;
const LEAST_MS_BETWEEN_READS: f64 = 2000.0;
/// Asking again will not mend a bad token.
const MS_BETWEEN_UNAUTHORIZED_READS: f64 = 600_000.0;

/// How a call ended.
enum Exchange {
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
            this.change(|model| model.stale_because = Some("offline".into()));
        });
        self.on(&window(), "online", |this, _| this.refresh());
        self.on(&document(), "visibilitychange", |this, _| {
            if !document().hidden() {
                this.refresh();
            }
        });
        if let Some(tabs) = &self.other_tabs {
            self.on(tabs, "message", |this, _| this.refresh());
        }
        self.on(&window(), "daybit-token", |this, _| this.retry());
        self.on(&window(), "daybit-user", |this, _| this.switch_user());
        if self.read(|model| !model.confirmed.zone_known || model.is_waiting) {
            self.refresh();
        }
    }

    /// Forgets all about the host's last user, and asks about its new one.
    fn switch_user(&'static self) {
        self.user_number.set(self.user_number.get() + 1);
        self.change(|model| {
            let snapshot = ClientSnapshot {
                today: model.confirmed.today,
                ..ClientSnapshot::default()
            };
            let setup = Setup {
                asking: None,
                ..model.setup.clone()
            };
            *model = Model::new(snapshot, setup);
            model.is_hydrated = true;
        });
        self.refresh();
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
            self.change(|model| model.seconds_left = seconds_left);
        }
        if now() > timers.celebration_ends.get() && self.read(|model| model.celebrated.is_some()) {
            self.change(|model| model.celebrated = None);
        }
    }

    fn refresh(&'static self) {
        self.timers.next_read.set(now() + LEAST_MS_BETWEEN_READS);
        self.timers.is_stale.set(true);
        self.fetch(Call::Read);
    }

    /// The shown month, and the one before it so that going back needs no wait.
    pub(super) fn fetch_archived_months(&'static self) {
        let shown = self.read(Model::month);
        for month in [shown, shown.plus(-1)] {
            if self.is_missing(month) {
                self.fetch(Call::ReadMonth(month));
            }
        }
    }

    fn is_missing(&self, month: Month) -> bool {
        self.read(|model| model.marks(&model.turn(), month).is_none())
    }

    fn fetch(&'static self, call: Call) {
        if self.read(|model| model.setup.embedded) && host::token().is_none() {
            return;
        }
        spawn_local(async move {
            if let Exchange::Failed { code } = self.exchange(call).await {
                self.read_failed(call, code);
            }
        });
    }

    fn read_failed(&self, call: Call, code: String) {
        let pause = if matches!(code.as_str(), "unauthorized" | "user_changed") {
            MS_BETWEEN_UNAUTHORIZED_READS
        } else {
            LEAST_MS_BETWEEN_READS
        };
        self.timers.next_read.set(now() + pause);
        // Only a month that was fetched ahead of time can fail unsaid.
        let shown = self.read(Model::month);
        let is_ahead = matches!(call, Call::ReadMonth(month) if month != shown);
        if !is_ahead {
            self.change(|model| model.stale_because = Some(code));
        }
    }

    pub(super) fn send_click(&'static self, click: Click) {
        let is_new = self.change(|model| model.click(click));
        if !is_new {
            return;
        }
        self.timers.celebration_ends.set(now() + CELEBRATION_MS);
        spawn_local(async move {
            match self.exchange(Call::Write(click)).await {
                Exchange::Answered { json } => {
                    self.change(|model| model.settle(click));
                    if let Some(tabs) = &self.other_tabs {
                        let _ = tabs.post_message(&JsValue::NULL);
                    }
                    host::tell("daybit-outcome", &json);
                }
                Exchange::Failed { code } => {
                    self.change(|model| model.roll_back(click, &code));
                    // A refusal means that our facts were old, and a failure may have been stored
                    // after all.
                    self.refresh();
                }
                Exchange::Abandoned => {}
            }
        });
    }

    pub(super) fn retry(&'static self) {
        let problem = self.change(|model| model.problem.take());
        match problem.and_then(|problem| problem.retry) {
            Some(click) => self.send_click(click),
            None => self.refresh(),
        }
    }

    /// Makes a call and takes in its snapshot.
    async fn exchange(&'static self, call: Call) -> Exchange {
        let user_when_sent = self.user_number.get();
        let answers_when_sent = self.read(|model| model.answers);
        let result = self.call(call).await;
        if user_when_sent != self.user_number.get() {
            return Exchange::Abandoned;
        }
        let Answer { snapshot, json } = match result {
            Ok(answer) => answer,
            Err(code) => {
                host::tell("daybit-problem", &code.as_str().into());
                return Exchange::Failed { code };
            }
        };
        let today_ends = now() + milliseconds(snapshot.seconds_left);
        let is_newest = self.change(|model| model.accept(snapshot, answers_when_sent));
        if is_newest {
            self.timers.today_ends.set(today_ends);
            self.timers.is_stale.set(false);
            self.show_title();
        }
        if matches!(call, Call::Read) {
            self.fetch_archived_months();
        }
        Exchange::Answered { json }
    }
}
