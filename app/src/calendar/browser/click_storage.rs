//! Keeps unconfirmed clicks in the browser's storage, so that the next visit can finish them.
//!
//! All of a user's tabs share one list. If the browser denies storage, nothing is kept.

use daybit_shared::{Revision, compact};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::calendar::model::{Click, Setup};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredClick {
    pub(super) click: Click,
    /// The user's revision when the click was stored.
    pub(super) revision: Revision,
}

pub(super) struct ClickStorage {
    key: String,
    /// The clicks in the list that this tab is responsible for.
    own: Vec<Click>,
}

impl ClickStorage {
    /// Takes over the clicks that earlier visits left, and returns them. There is a list for each
    /// site, track and user.
    pub(super) fn open(setup: &Setup, user: &str) -> (Self, Vec<StoredClick>) {
        let site = setup.track.added_to(&setup.base);
        let key = format!("daybit-clicks:{site}:{user}");
        let left = load(&key).unwrap_or_default();
        let own = left.iter().map(|stored| stored.click).collect();
        (Self { key, own }, left)
    }

    pub(super) fn save(&mut self, unconfirmed: Vec<Click>, revision: Revision) {
        if unconfirmed == self.own {
            return;
        }
        let mut all = load(&self.key).unwrap_or_default();
        all.retain(|StoredClick { click, .. }| {
            !self.own.contains(click) && !unconfirmed.contains(click)
        });
        for &click in &unconfirmed {
            all.push(StoredClick { click, revision });
        }
        store(&self.key, &all);
        self.own = unconfirmed;
    }
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn load(key: &str) -> Option<Vec<StoredClick>> {
    let text = storage()?.get_item(key).ok()??;
    compact::decode(&text)
}

fn store(key: &str, clicks: &[StoredClick]) {
    let Some(storage) = storage() else {
        return;
    };
    if clicks.is_empty() {
        let _ = storage.remove_item(key);
    } else {
        let _ = storage.set_item(key, &compact::encode(clicks));
    }
}
