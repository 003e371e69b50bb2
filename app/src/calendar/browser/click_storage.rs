//! Keeps unconfirmed clicks in the browser's storage, so that the next visit can finish them.
//!
//! All of a user's tabs share one list. If the browser denies storage, nothing is kept.

use daybit_shared::compact;
use leptos::prelude::window;
use web_sys::Storage;

use crate::calendar::model::{Click, Setup};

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
