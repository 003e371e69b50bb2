//! Pointer, touch and keyboard. One listener of each kind serves the whole calendar.

use daybit_shared::{Day, Month};
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};

use super::Controller;
use crate::calendar::browser::focus;
use crate::calendar::browser::js::property;
use crate::calendar::model::keyboard::{self, Keystroke};
use crate::calendar::model::{Click, Model, PauseChange, Preview};
use crate::reveal::Reveal;

impl Controller {
    pub(super) fn listen_to_input(&'static self) {
        let Ok(Some(calendar)) = document().query_selector(".calendar") else {
            return;
        };
        self.on(&calendar, "click", Self::clicked);
        self.on(&calendar, "keydown", Self::key_pressed);
        // Not `pointerover`, which also fires when the page scrolls under a pointer at rest.
        self.on(&calendar, "pointermove", |this, event| {
            if can_hover(event) {
                this.point_at(day_of(event));
            }
        });
        self.on(&calendar, "pointerleave", |this, event| {
            if can_hover(event) {
                this.point_at(None);
            }
        });
        self.on(&calendar, "focusin", Self::focused);
        // The amount's form lies outside the calendar.
        self.on(&window(), "submit", Self::submitted);
        self.on(&window(), "popstate", |this, _| this.follow_address());
    }

    fn point_at(&self, day: Option<Day>) {
        if self.read(|model| model.pointed_day != day) {
            self.update(|model| model.pointed_day = day);
        }
    }

    fn focused(&self, event: &Event) {
        let day = day_of(event);
        self.update(|model| {
            model.focus = day.or(model.focus);
            model.pointed_day = day;
        });
    }

    fn clicked(&'static self, event: &Event) {
        if self.is_dialog_locked() {
            event.prevent_default();
            return self.lock_dialog();
        }
        match attribute(event, "data-do").as_deref() {
            Some("month") if opens_new_tab(event) => return,
            Some("month") => {
                if let Some(month) = month_of(event) {
                    self.go_to(month);
                }
            }
            Some("check-in") => self.pick_today(),
            Some("make-up") => self.confirm_make_up(),
            Some("cancel") => {
                self.close_dialog();
            }
            Some("pause") => self.pause(),
            Some("end-pause") => {
                if let Some(Ok(from)) = attribute(event, "value").map(|from| from.parse()) {
                    self.change_pauses(PauseChange::End(from));
                }
            }
            // It is another track's form, which the browser sends by itself.
            Some("pause-too") if !self.read(|model| model.is_pausing) => return,
            Some("pause-too") => {}
            Some("retry") => {
                self.retry();
                // Only the user sends an amount again, because by now it may be another day.
                if let Some(failed) = self.failed_amount() {
                    self.add_amount(failed);
                }
            }
            Some("dismiss") => self.update(Model::dismiss),
            Some("close-reveal") => self.close_reveal(),
            _ => match day_of(event) {
                Some(day) => self.pick_day(day, Click::CheckIn(Some(day))),
                None => return,
            },
        }
        event.prevent_default();
    }

    fn close_reveal(&self) {
        self.update(|model| model.reveal = Reveal::default());
    }

    fn pick_today(&'static self) {
        let today = self.read(|model| model.confirmed.today);
        // Until the visitor's zone is known, this page's date is a guess, so the server chooses.
        let zone_known = self.read(|model| model.confirmed.zone_known);
        self.pick_day(today, Click::CheckIn(zone_known.then_some(today)));
    }

    /// Opens the dialog for a day that can be made up, and sends `check_in` for an open day. For
    /// any other day it shows why nothing happens.
    fn pick_day(&'static self, day: Day, check_in: Click) {
        self.update(|model| {
            model.setup.dialog_day = None;
            model.drop_refusals();
        });
        match self.read(|model| Preview::of(&model.engine(), day)) {
            Some(preview) if preview.outcome.payment.is_some() => self.open_dialog(day),
            Some(_) => self.send_clicks(vec![check_in]),
            None => self.explain(day),
        }
    }

    fn explain(&self, day: Day) {
        self.point_at(Some(day));
        let is_refused = self.read(|model| {
            let engine = model.engine();
            day != engine.today() && !model.status(&engine, day).is_checked()
        });
        if is_refused {
            focus::reveal(".preview");
        }
    }

    fn key_pressed(&'static self, event: &Event) {
        let event = event.unchecked_ref::<KeyboardEvent>();
        let key = event.key();
        if key == "Escape" {
            self.close_dialog();
            self.close_reveal();
        }
        // A held Enter would go on to press whatever takes the focus next.
        if key == "Enter" && event.repeat() {
            event.prevent_default();
        }
        // Alt with an arrow is the browser's own back and forward.
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        }
        let Some(from) = day_of(event) else {
            return;
        };
        let stroke = Keystroke {
            key: &key,
            shift: event.shift_key(),
        };
        let week_start = self.read(Model::week_start);
        if let Some(to) = keyboard::destination(from, stroke, week_start) {
            event.prevent_default();
            self.move_focus(to);
        }
    }

    fn move_focus(&'static self, to: Day) {
        self.go_to(to.month());
        self.update(|model| {
            model.focus = Some(to);
            model.pointed_day = Some(to);
            model.setup.dialog_day = None;
        });
        focus::move_to_day(to);
    }
}

/// The attribute's value on the event's target, or on the nearest element around it that has one.
fn attribute(event: &Event, name: &str) -> Option<String> {
    let target = event.target()?;
    let element = target.dyn_ref::<Element>()?;
    let holder = element.closest(&format!("[{name}]")).ok()??;
    holder.get_attribute(name)
}

fn day_of(event: &Event) -> Option<Day> {
    attribute(event, "data-day")?.parse().ok()
}

fn month_of(event: &Event) -> Option<Month> {
    attribute(event, "data-month")?.parse().ok()
}

/// A finger does not hover, and a preview that appears under it would swallow the tap.
fn can_hover(event: &Event) -> bool {
    property(event, "pointerType") != "touch"
}

fn opens_new_tab(click: &Event) -> bool {
    let click = click.unchecked_ref::<MouseEvent>();
    click.ctrl_key() || click.meta_key() || click.shift_key()
}
