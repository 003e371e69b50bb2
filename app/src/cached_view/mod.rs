//! Caching for markup that many users share, such as a day's cell. The server renders each such
//! view once. The browser has no cache, and renders it like any other.

#[cfg(feature = "ssr")]
mod cache;

use leptos::prelude::*;

/// A value that holds everything its markup depends on. The value itself is the cache key, so
/// cached markup never goes stale.
pub(crate) trait CachedView: Clone + PartialEq + 'static {
    /// A cheap hash. The cache compares the keys of one bucket one by one, so few values of a type
    /// should share a number.
    #[cfg(feature = "ssr")]
    fn bucket(&self) -> u32 {
        0
    }

    /// It must not render another cached view. The cache is borrowed meanwhile, so the server would
    /// panic.
    fn view(&self) -> impl IntoView + use<Self>;
}

#[cfg(feature = "ssr")]
pub(crate) use self::cache::{render_cached, render_each_cached};

#[cfg(not(feature = "ssr"))]
pub(crate) fn render_cached<V: CachedView>(key: &V) -> impl IntoView + use<V> {
    key.view()
}

#[cfg(not(feature = "ssr"))]
pub(crate) fn render_each_cached<V: CachedView>(
    keys: &mut dyn Iterator<Item = V>,
) -> Vec<impl IntoView + use<V>> {
    keys.map(|key| key.view()).collect()
}
