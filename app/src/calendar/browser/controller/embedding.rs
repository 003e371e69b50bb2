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
