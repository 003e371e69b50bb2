//! The calendar's ties to the browser: input, requests, time and other tabs.

mod client;
mod input;
mod sync;

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BroadcastChannel, EventTarget};

use super::model::Model;

/// Lives as long as the page.
struct Controller {
    model: ArcRwSignal<Model>,
    /// The browser's zone, sent as a hint until the server says that it does not know it.
    zone: RefCell<Option<String>>,
    tabs: Option<BroadcastChannel>,
    timers: sync::Timers,
    /// Counts an embedded calendar's users, so that an answer for an earlier one is dropped.
    user_number: Cell<u32>,
}

pub(super) fn start(model: ArcRwSignal<Model>) {
    let controller: &'static Controller = Box::leak(Box::new(Controller {
        model,
        zone: RefCell::new(client::browser_zone()),
        tabs: BroadcastChannel::new("daybit").ok(),
        timers: sync::Timers::default(),
        user_number: Cell::new(0),
    }));
    // The first render has to match the server's, so this waits until it is over.
    spawn_local(async move {
        controller.listen_to_input();
        controller.keep_in_sync();
        controller.change(|model| model.is_hydrated = true);
    });
}

impl Controller {
    fn read<T>(&self, look: impl FnOnce(&Model) -> T) -> T {
        look(&self.model.read_untracked())
    }

    fn change<T>(&self, edit: impl FnOnce(&mut Model) -> T) -> T {
        edit(&mut self.model.write())
    }

    fn on(
        &'static self,
        target: &EventTarget,
        name: &str,
        handle: fn(&'static Self, &web_sys::Event),
    ) {
        let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event| handle(self, &event));
        drop(
            target.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref()),
        );
    }
}
