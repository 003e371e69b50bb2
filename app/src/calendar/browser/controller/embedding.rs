//! Follows the page that embeds the calendar, when it changes the token, the user or the language.

use daybit_shared::{ClientSnapshot, Weekday};
use leptos::prelude::{document, window};

use super::Controller;
use crate::Language;
use crate::calendar::model::{Model, Setup};

impl Controller {
    pub(super) fn follow_host(&'static self) {
        self.on(&window(), "daybit-token", |this, _| this.retry());
        self.on(&window(), "daybit-user", |this, _| this.switch_user());
        self.on(&window(), "daybit-look", |this, _| {
            this.apply_host_settings()
        });
        // The host may have changed it while the WebAssembly was loading.
        self.apply_host_settings();
    }

    fn apply_host_settings(&self) {
        let attribute = |name| document().document_element()?.get_attribute(name);
        let language = attribute("lang").and_then(|tag| Language::from_tag(&tag));
        let week_start = attribute("data-week-start")
            .and_then(|text| text.parse().ok())
            .and_then(Weekday::from_index);
        self.update(|Model { setup, .. }| {
            setup.language = language.unwrap_or(setup.language);
            setup.week_start = week_start.unwrap_or(setup.week_start);
        });
        self.update_title_and_links();
    }

    /// Forgets the previous user, and fetches the new one.
    fn switch_user(&'static self) {
        self.user_generation.set(self.user_generation.get() + 1);
        // Dropped before the update, which would otherwise delete the previous user's stored
        // clicks.
        self.click_storage.take();
        self.update(|model| {
            let snapshot = ClientSnapshot {
                today: model.confirmed.today,
                ..ClientSnapshot::default()
            };
            let setup = Setup {
                dialog_day: None,
                ..model.setup.clone()
            };
            *model = Model::new(snapshot, setup);
            model.is_hydrated = true;
        });
        self.refresh();
    }
}
