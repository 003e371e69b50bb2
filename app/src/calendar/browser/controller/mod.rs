//! The controller turns the browser's events into changes of the model, and into requests.

mod adding;
mod embedding;
mod input;
mod make_up_dialog;
mod navigation;
mod pausing;
mod saving;
mod sync;

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{BroadcastChannel, Event, EventTarget};

use super::click_storage::ClickStorage;
use super::client::Client;
use super::focus;
use super::timers::Timers;
use crate::calendar::model::Model;

/// Lives as long as the page.
struct Controller {
    model: ArcRwSignal<Model>,
    client: Client,
    other_tabs: Option<BroadcastChannel>,
    timers: Timers,
    /// `None` until the user is known.
    click_storage: RefCell<Option<ClickStorage>>,
    /// Goes up whenever the host page changes the user, so that answers for an earlier user can be
    /// dropped.
    user_generation: Cell<u32>,
}

pub(crate) fn start(model: ArcRwSignal<Model>) {
    let client = Client::new(&model.read_untracked().setup);
    let controller: &'static Controller = Box::leak(Box::new(Controller {
        model,
        client,
        other_tabs: BroadcastChannel::new("daybit").ok(),
        timers: Timers::default(),
        click_storage: RefCell::new(None),
        user_generation: Cell::new(0),
    }));
    // The first render has to match the server's, so this waits until it is over.
    spawn_local(async move {
        controller.listen_to_input();
        controller.keep_in_sync();
        controller.follow_host();
        controller.update_title_and_links();
        controller.update(|model| model.is_hydrated = true);
    });
}

impl Controller {
    fn read<T>(&self, get: impl FnOnce(&Model) -> T) -> T {
        get(&self.model.read_untracked())
    }

    /// Every change of the model goes through here. Leptos then renders the view again.
    fn update<T>(&self, edit: impl FnOnce(&mut Model) -> T) -> T {
        let result = edit(&mut self.model.write());
        if let Some(click_storage) = &mut *self.click_storage.borrow_mut() {
            self.read(|model| click_storage.save(model));
        }
        focus::keep_after_render();
        result
    }

    fn on(&'static self, target: &EventTarget, name: &str, handle: fn(&'static Self, &Event)) {
        let listener = Closure::<dyn Fn(Event)>::new(move |event| handle(self, &event));
        let listener = listener.into_js_value();
        let _ = target.add_event_listener_with_callback(name, listener.unchecked_ref());
    }
}
