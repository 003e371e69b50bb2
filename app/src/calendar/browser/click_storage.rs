//! Keeps unconfirmed clicks in the browser's storage, so that the next visit can finish them.
//!
//! All of a user's tabs share one list. If the browser denies storage, nothing is kept.

use daybit_shared::compact;
use leptos::prelude::window;
use web_sys::Storage;

use crate::calendar::model::{Click, Model, Setup};

pub(super) struct ClickStorage {
    key: String,
    /// The clicks in the list that this tab is responsible for.
    own: Vec<Click>,
}

impl ClickStorage {
    /// Takes over the clicks that earlier visits left. There is a list for each site, track and
    /// user.
    pub(super) fn open(setup: &Setup, user: &str) -> Self {
        let site = setup.track.added_to(&setup.base);
        let key = format!("daybit-clicks:{site}:{user}");
        Self {
            own: load(&key).unwrap_or_default(),
            key,
        }
    }

    /// The clicks, without those whose day has been undone since.
    pub(super) fn clicks_to_send(&self, model: &Model) -> Vec<Click> {
        let after_undo = load(&self.key_of_clicks_after_undo()).unwrap_or_default();
        let mut clicks = self.own.clone();
        clicks.retain(|click| after_undo.contains(click) || !model.is_undone(*click));
        clicks
    }

    pub(super) fn save(&mut self, model: &Model) {
        let unconfirmed = model.unconfirmed();
        if unconfirmed == self.own {
            return;
        }
        let mut after_undo = unconfirmed.clone();
        after_undo.retain(|click| model.is_undone(*click));
        self.replace_own(&self.key_of_clicks_after_undo(), &after_undo);
        self.replace_own(&self.key, &unconfirmed);
        self.own = unconfirmed;
    }

    /// A second list marks the clicks whose day had been undone before they were made.
    fn key_of_clicks_after_undo(&self) -> String {
        ["daybit-after-undo:", &self.key].concat()
    }

    fn replace_own(&self, key: &str, clicks: &[Click]) {
        let mut all = load(key).unwrap_or_default();
        all.retain(|click| !self.own.contains(click) && !clicks.contains(click));
        all.extend(clicks);
        store(key, &all);
    }
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn load(key: &str) -> Option<Vec<Click>> {
    let text = storage()?.get_item(key).ok()??;
    compact::decode(&text)
}

fn store(key: &str, clicks: &[Click]) {
    let Some(storage) = storage() else {
        return;
    };
    if clicks.is_empty() {
        let _ = storage.remove_item(key);
    } else {
        let _ = storage.set_item(key, &compact::encode(clicks));
    }
}
