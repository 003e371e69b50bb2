//! Pointer, touch and keyboard. One listener of each kind serves the whole calendar.

use daybit_shared::{Day, Month};
use leptos::prelude::{document, window};
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent};

use super::{Controller, client::field};
use crate::calendar::{keyboard, model::Click, preview::Preview};

/// The attribute's value on the event's target, or on the nearest element around it that has one.
fn attribute(event: &Event, name: &str) -> Option<String> {
    event
        .target()?
        .dyn_ref::<Element>()?
        .closest(&format!("[{name}]"))
        .ok()??
        .get_attribute(name)
}

fn day_of(event: &Event) -> Option<Day> {
    attribute(event, "data-day")?.parse().ok()
}

/// The task queues behind the render that a change has just asked for.
fn focus_soon(selector: String) {
    spawn_local(async move {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            drop(element.unchecked_into::<HtmlElement>().focus());
        }
    });
}

fn focus_day(day: Day) {
    focus_soon(format!("[data-day='{day}']"));
}

impl Controller {
    pub(super) fn listen_to_input(&'static self) {
        let Ok(Some(calendar)) = document().query_selector(".calendar") else {
            return;
        };
        self.on(&calendar, "click", Self::clicked);
        self.on(&calendar, "keydown", Self::key_pressed);
        self.on(&calendar, "pointerover", |this, event| {
            // A finger does not hover, and a preview that appears under it would swallow the tap.
            if field(event, "pointerType") != "touch" {
                this.point_at(day_of(event));
            }
        });
        self.on(&calendar, "pointerleave", |this, event| {
            if field(event, "pointerType") != "touch" {
                this.point_at(None);
            }
        });
        self.on(&calendar, "focusin", |this, event| {
            let day = day_of(event);
            this.change(|model| (model.focus, model.pointed) = (day.or(model.focus), day));
        });
        self.on(&window(), "popstate", |this, _| {
            let path = window().location().pathname().unwrap_or_default();
            this.show(path.rsplit('/').next().and_then(|month| month.parse().ok()));
        });
    }

    fn point_at(&self, day: Option<Day>) {
        if self.read(|model| model.pointed != day) {
            self.change(|model| model.pointed = day);
        }
    }

    fn clicked(&'static self, event: &Event) {
        let (action, mouse) = (
            attribute(event, "data-do"),
            event.unchecked_ref::<MouseEvent>(),
        );
        let opens_new_tab = mouse.ctrl_key() || mouse.meta_key() || mouse.shift_key();
        let (today, zone_known) =
            self.read(|model| (model.confirmed.today, model.confirmed.zone_known));
        match (action.as_deref(), day_of(event)) {
            (Some("month"), _) if opens_new_tab => return,
            (Some("month"), _) => {
                self.go_to(attribute(event, "data-month").and_then(|month| month.parse().ok()))
            }
            (Some("check-in"), _) => self.pick(today, zone_known),
            (Some("make-up"), _) => self
                .stop_asking()
                .into_iter()
                .for_each(|day| self.send_click(Click::MakeUp(day))),
            (Some("cancel"), _) => drop(self.stop_asking()),
            (Some("retry"), _) => self.retry(),
            (_, Some(day)) => self.pick(day, true),
            _ => return,
        }
        event.prevent_default();
    }

    fn pick(&'static self, day: Day, is_named: bool) {
        match self
            .read(|model| Preview::of(&model.turn(), day))
            .map(|preview| preview.outcome.payment)
        {
            Some(None) => self.send_click(Click::CheckIn(is_named.then_some(day))),
            Some(Some(_)) => {
                self.change(|model| (model.setup.asking, model.problem) = (Some(day), None));
                focus_soon("[data-do=make-up]".into());
            }
            None => self.change(|model| (model.setup.asking, model.pointed) = (None, Some(day))),
        }
    }

    fn stop_asking(&self) -> Option<Day> {
        self.change(|model| model.setup.asking.take())
            .inspect(|day| focus_day(*day))
    }

    fn key_pressed(&'static self, event: &Event) {
        let key = event.unchecked_ref::<KeyboardEvent>();
        if key.key() == "Escape" {
            self.stop_asking();
        }
        // Alt with an arrow is the browser's own back and forward.
        let from = day_of(event).filter(|_| !(key.alt_key() || key.ctrl_key() || key.meta_key()));
        let week_start = self.read(|model| model.setup.week_start);
        let Some(to) = from
            .and_then(|from| keyboard::destination(from, &key.key(), key.shift_key(), week_start))
        else {
            return;
        };
        event.prevent_default();
        self.go_to(Some(to.month()));
        self.change(|model| {
            (model.focus, model.pointed, model.setup.asking) = (Some(to), Some(to), None)
        });
        focus_day(to);
    }

    fn go_to(&'static self, month: Option<Month>) {
        let Some(month) = month.filter(|month| *month != self.read(|model| model.month())) else {
            return;
        };
        if let (Some(url), Ok(history)) = (
            self.read(|model| (!model.setup.embedded).then(|| model.link(month))),
            window().history(),
        ) {
            drop(history.push_state_with_url(&JsValue::NULL, "", Some(&url)));
        }
        self.show(Some(month));
    }

    fn show(&'static self, month: Option<Month>) {
        self.change(|model| {
            (model.setup.month, model.setup.asking, model.pointed) = (month, None, None)
        });
        self.show_title();
        self.fetch_archived_months();
    }

    pub(super) fn show_title(&self) {
        document().set_title(
            &self.read(|model| format!("{} · daybit", model.setup.language.month(model.month()))),
        );
    }
}
