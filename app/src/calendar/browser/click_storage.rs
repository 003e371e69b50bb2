//! Keeps unconfirmed clicks in the browser's storage, so that the next visit can finish them.
//!
//! A user's tabs share one list. A browser that denies storage keeps nothing.

use daybit_shared::compact;
use leptos::prelude::window;
use web_sys::Storage;

use crate::calendar::model::{Click, Setup};

pub(super) struct ClickStorage {
    key: String,
    /// The part of the list that this tab answers for.
    own: Vec<Click>,
}

impl ClickStorage {
    /// Takes over the clicks that earlier visits left. Each site and track has its own.
    pub(super) fn open(setup: &Setup, user: &str) -> Self {
        let site = setup.track.added_to(&setup.base);
        let key = format!("daybit-clicks:{site}:{user}");
        Self {
            own: load(&key).unwrap_or_default(),
            key,
        }
    }

    pub(super) fn clicks(&self) -> &[Click] {
        &self.own
    }

    pub(super) fn save(&mut self, unconfirmed: Vec<Click>) {
        if unconfirmed == self.own {
            return;
        }
        let mut all = load(&self.key).unwrap_or_default();
        all.retain(|click| !self.own.contains(click) && !unconfirmed.contains(click));
        all.extend(&unconfirmed);
        store(&self.key, &all);
        self.own = unconfirmed;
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
