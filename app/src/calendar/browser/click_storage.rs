//! Keeps unconfirmed clicks in the browser's storage, so that the next visit can finish them.
//!
//! All of a user's tabs share one list. If the browser denies storage, nothing is kept.

use daybit_shared::compact;
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use crate::calendar::model::{Click, Model, Setup};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredClick {
    pub(super) click: Click,
    /// Whether its day had been undone before the click.
    pub(super) was_undone: bool,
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

    pub(super) fn save(&mut self, model: &Model) {
        let unconfirmed = model.unconfirmed();
        if unconfirmed == self.own {
            return;
        }
        let mut all = load(&self.key).unwrap_or_default();
        all.retain(|StoredClick { click, .. }| {
            !self.own.contains(click) && !unconfirmed.contains(click)
        });
        for &click in &unconfirmed {
            let was_undone = model.is_undone(click);
            all.push(StoredClick { click, was_undone });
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
