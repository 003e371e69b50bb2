//! All the calendar's code that touches the browser.
//!
//! `controller` handles events. The other modules are its tools for requests, storage, focus, time
//! and the host page.

mod click_storage;
mod client;
mod controller;
mod focus;
mod host;
mod js;
mod outcome;
mod timers;

use daybit_shared::{ClientSnapshot, compact};
use leptos::prelude::document;

pub(super) use self::controller::start;
use crate::calendar::model::InitialState;

pub(super) fn read_initial_state() -> Option<InitialState> {
    let element = document().get_element_by_id(InitialState::ID)?;
    Some(InitialState {
        snapshot: ClientSnapshot::decode(&element.get_attribute("data-basis")?)?,
        setup: compact::decode(&element.get_attribute("data-setup")?)?,
    })
}
