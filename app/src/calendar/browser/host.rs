//! Talks to the page that embeds the calendar. `public/frame.js` relays the messages.

use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::{CustomEvent, CustomEventInit};

use super::js::property;

/// The last token that the host page sent.
pub(super) fn token() -> Option<String> {
    property(&window(), "daybitToken").as_string()
}

pub(super) fn dispatch(name: &str, detail: &JsValue) {
    let init = CustomEventInit::new();
    init.set_detail(detail);
    if let Ok(event) = CustomEvent::new_with_event_init_dict(name, &init) {
        let _ = window().dispatch_event(&event);
    }
}
