//! The calendar's ties to the browser: input, requests, time, other tabs and the host page.

mod client;
mod focus;
mod host;
mod input;
mod journal;
mod navigation;
mod pausing;
mod question;
mod saving;
mod sync;
mod timers;

use std::cell::{Cell, RefCell};

use daybit_shared::{ClientSnapshot, compact};
use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, Event, EventTarget};

use self::client::Client;
use self::journal::Journal;
use self::timers::Timers;
use super::{Start, model::Model};

/// Lives as long as the page.
struct Controller {
    model: ArcRwSignal<Model>,
    client: Client,
    other_tabs: Option<BroadcastChannel>,
    timers: Timers,
    /// `None` until the user is known.
    journal: RefCell<Option<Journal>>,
    /// Counts an embedded calendar's users, so that an answer for an earlier one is dropped.
    user_number: Cell<u32>,
}

pub(super) fn read_start() -> Option<Start> {
    let element = document().get_element_by_id(Start::ID)?;
    Some(Start {
        snapshot: ClientSnapshot::decode(&element.get_attribute("data-basis")?)?,
        setup: compact::decode(&element.get_attribute("data-setup")?)?,
    })
}

pub(super) fn start(model: ArcRwSignal<Model>) {
    let client = Client::new(&model.read_untracked().setup);
    let controller: &'static Controller = Box::leak(Box::new(Controller {
        model,
        client,
        other_tabs: BroadcastChannel::new("daybit").ok(),
        timers: Timers::default(),
        journal: RefCell::new(None),
        user_number: Cell::new(0),
    }));
    // The first render has to match the server's, so this waits until it is over.
    spawn_local(async move {
        controller.listen_to_input();
        controller.keep_in_sync();
        controller.follow_host();
        controller.show_place();
        controller.change(|model| model.is_hydrated = true);
    });
}

impl Controller {
    fn read<T>(&self, look: impl FnOnce(&Model) -> T) -> T {
        look(&self.model.read_untracked())
    }

    fn change<T>(&self, edit: impl FnOnce(&mut Model) -> T) -> T {
        let result = edit(&mut self.model.write());
        if let Some(journal) = &mut *self.journal.borrow_mut() {
            journal.record(self.read(Model::unconfirmed));
        }
        focus::keep();
        result
    }

    fn on(&'static self, target: &EventTarget, name: &str, handle: fn(&'static Self, &Event)) {
        let listener = Closure::<dyn Fn(Event)>::new(move |event| handle(self, &event));
        let listener = listener.into_js_value();
        let _ = target.add_event_listener_with_callback(name, listener.unchecked_ref());
    }
}

/// `undefined` if the object has no such property.
fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
