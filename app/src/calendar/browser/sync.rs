//! Keeps the model in step with the server, the time and other tabs.
//!
//! The browser's clocks only say when to ask. Which day it is always comes from the server.

use std::cell::Cell;

use daybit_shared::{ClientSnapshot, Month};
use leptos::prelude::{document, window};
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{CustomEvent, CustomEventInit};

use super::Controller;
use super::client::{self, Answer, Call};
use crate::calendar::Setup;
use crate::calendar::model::{Click, Model};

const CELEBRATION_MS: f64 = 4000.0;
const LEAST_MS_BETWEEN_READS: f64 = 2000.0;

/// A gap of this much between the two clocks means that the device slept, or that its clock was set.
const CLOCK_JUMP_MS: f64 = 5000.0;

/// On the page's own clock, which never jumps but may stand still during sleep.
#[derive(Default)]
pub(super) struct Timers {
    today_ends: Cell<f64>,
    celebration_ends: Cell<f64>,
    next_read: Cell<f64>,
    /// The wall clock, less the page's clock.
    skew: Cell<f64>,
    /// Set until a read that was needed has succeeded.
    is_stale: Cell<bool>,
}

fn now() -> f64 {
    window()
        .performance()
        .map_or(0.0, |performance| performance.now())
}

/// `public/frame.js` passes these on to the host page.
fn tell_host(name: &str, detail: &JsValue) {
    let init = CustomEventInit::new();
    init.set_detail(detail);
    drop(
        CustomEvent::new_with_event_init_dict(name, &init)
            .and_then(|event| window().dispatch_event(&event)),
    );
}

impl Controller {
    pub(super) fn keep_in_sync(&'static self) {
        self.timers
            .today_ends
            .set(self.read(|model| f64::from(model.seconds_left)) * 1000.0);
        self.timers.skew.set(js_sys::Date::now() - now());
        let tick = Closure::<dyn Fn()>::new(|| self.tick()).into_js_value();
        drop(
            window()
                .set_interval_with_callback_and_timeout_and_arguments_0(tick.unchecked_ref(), 500),
        );

        self.on(&window(), "offline", |this, _| {
            this.change(|model| model.stale_because = Some("offline".into()))
        });
        self.on(&window(), "online", |this, _| this.refresh());
        self.on(&document(), "visibilitychange", |this, _| {
            if !document().hidden() {
                this.refresh();
            }
        });
        if let Some(tabs) = &self.tabs {
            self.on(tabs, "message", |this, _| this.refresh());
        }
        self.on(&window(), "daybit-token", |this, _| this.retry());
        self.on(&window(), "daybit-user", |this, _| {
            this.user_number.set(this.user_number.get() + 1);
            this.change(|model| {
                let (basis, setup) = (
                    ClientSnapshot {
                        today: model.confirmed.today,
                        ..ClientSnapshot::default()
                    },
                    Setup {
                        asking: None,
                        ..model.setup.clone()
                    },
                );
                *model = Model {
                    is_hydrated: true,
                    ..Model::new(basis, setup)
                };
            });
            this.refresh();
        });
        if self.read(|model| !model.confirmed.zone_known || model.is_waiting) {
            self.refresh();
        }
    }

    fn tick(&'static self) {
        let (timers, now) = (&self.timers, now());
        let skew = js_sys::Date::now() - now;
        let seconds_left = ((timers.today_ends.get() - now) / 1000.0).ceil() as u32;
        if seconds_left == 0 || (skew - timers.skew.replace(skew)).abs() > CLOCK_JUMP_MS {
            timers.is_stale.set(true);
        }
        if timers.is_stale.get() && now >= timers.next_read.get() {
            self.refresh();
        }
        if self.read(|model| model.seconds_left.div_ceil(60) != seconds_left.div_ceil(60)) {
            self.change(|model| model.seconds_left = seconds_left);
        }
        if now > timers.celebration_ends.get() && self.read(|model| model.celebrated.is_some()) {
            self.change(|model| model.celebrated = None);
        }
    }

    fn refresh(&'static self) {
        self.timers.next_read.set(now() + LEAST_MS_BETWEEN_READS);
        self.timers.is_stale.set(true);
        self.fetch(None);
    }

    /// The shown month, and the one before it so that going back needs no wait.
    pub(super) fn fetch_archived_months(&'static self) {
        let shown = self.read(Model::month);
        for month in [shown, shown.plus(-1)] {
            if self.read(|model| model.marks(&model.turn(), month).is_none()) {
                self.fetch(Some(month));
            }
        }
    }

    fn fetch(&'static self, month: Option<Month>) {
        if self.read(|model| model.setup.embedded) && client::token().is_none() {
            return;
        }
        spawn_local(async move {
            let Some(Err(code)) = self.exchange(Call::Read(month)).await else {
                return;
            };
            // Asking again will not mend a bad token.
            self.timers.next_read.set(
                now()
                    + if code == "unauthorized" {
                        600_000.0
                    } else {
                        LEAST_MS_BETWEEN_READS
                    },
            );
            // Only a month that was fetched ahead of time can fail unsaid.
            if self.read(|model| month.is_none_or(|month| month == model.month())) {
                self.change(|model| model.stale_because = Some(code));
            }
        });
    }

    pub(super) fn send_click(&'static self, click: Click) {
        if !self.change(|model| model.click(click)) {
            return;
        }
        self.timers.celebration_ends.set(now() + CELEBRATION_MS);
        spawn_local(async move {
            match self.exchange(Call::Write(click)).await {
                Some(Ok(outcome)) => {
                    self.change(|model| model.settle(click));
                    drop(
                        self.tabs
                            .as_ref()
                            .map(|tabs| tabs.post_message(&JsValue::NULL)),
                    );
                    tell_host("daybit-outcome", &outcome);
                }
                Some(Err(code)) => {
                    self.change(|model| model.roll_back(click, &code));
                    // A refusal means that our facts were old, and a failure may have been stored after all.
                    self.refresh();
                }
                None => {}
            }
        });
    }

    pub(super) fn retry(&'static self) {
        match self
            .change(|model| model.problem.take())
            .and_then(|problem| problem.retry)
        {
            Some(click) => self.send_click(click),
            None => self.refresh(),
        }
    }

    /// Makes a call and takes in its state. `None` if the host changed the user meanwhile.
    async fn exchange(&'static self, call: Call) -> Option<Result<JsValue, String>> {
        let (user_number, answers) = (self.user_number.get(), self.read(|model| model.answers));
        let result = self.call(call).await;
        if user_number != self.user_number.get() {
            return None;
        }
        let Answer { basis, json } = match result {
            Ok(answer) => answer,
            Err(code) => {
                tell_host("daybit-problem", &code.as_str().into());
                return Some(Err(code));
            }
        };
        let ends = now() + f64::from(basis.seconds_left) * 1000.0;
        if self.change(|model| model.accept(basis, answers)) {
            self.timers.today_ends.set(ends);
            self.timers.is_stale.set(false);
            self.show_title();
        }
        if matches!(call, Call::Read(None)) {
            self.fetch_archived_months();
        }
        Some(Ok(json))
    }
}
