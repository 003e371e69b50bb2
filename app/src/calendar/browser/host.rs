//! The page that embeds the calendar. `public/frame.js` stands between it and this code.

use daybit_shared::{ClientSnapshot, Weekday};
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;
use web_sys::{CustomEvent, CustomEventInit};

use super::{Controller, property};
use crate::Language;
use crate::calendar::Setup;
use crate::calendar::model::Model;

/// The last token that the host page sent.
pub(super) fn token() -> Option<String> {
    property(&window(), "daybitToken").as_string()
}

pub(super) fn tell(name: &str, detail: &JsValue) {
    let init = CustomEventInit::new();
    init.set_detail(detail);
    if let Ok(event) = CustomEvent::new_with_event_init_dict(name, &init) {
        let _ = window().dispatch_event(&event);
    }
}

impl Controller {
    pub(super) fn follow_host(&'static self) {
        self.on(&window(), "daybit-token", |this, _| this.retry());
        self.on(&window(), "daybit-user", |this, _| this.switch_user());
        self.on(&window(), "daybit-look", |this, _| this.follow_look());
        // The host may have changed it while the WebAssembly was loading.
        self.follow_look();
    }

    fn follow_look(&self) {
        let attribute = |name| document().document_element()?.get_attribute(name);
        let language = attribute("lang").and_then(|tag| Language::from_tag(&tag));
        let week_start = attribute("data-week-start")
            .and_then(|text| text.parse().ok())
            .and_then(Weekday::from_index);
        self.change(|Model { setup, .. }| {
            setup.language = language.unwrap_or(setup.language);
            setup.week_start = week_start.unwrap_or(setup.week_start);
        });
        self.show_place();
    }

    /// Forgets all about the host's last user, and asks about its new one.
    fn switch_user(&'static self) {
        self.user_number.set(self.user_number.get() + 1);
        // Closed first, so that it keeps the last user's clicks for their return.
        self.journal.take();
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
}
