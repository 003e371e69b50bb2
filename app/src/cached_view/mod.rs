//! Markup that is the same for many users. The browser draws it like any other, and the server
//! draws it once.

#[cfg(feature = "ssr")]
mod cache;

use leptos::prelude::*;

/// All that a piece of markup depends on. So what the server has kept never goes stale.
pub(crate) trait CachedView: Clone + PartialEq + 'static {
    /// The server files it under this number, which few looks of one type should share.
    #[cfg(feature = "ssr")]
    fn bucket(&self) -> u32 {
        0
    }

    /// It must not draw another look, which would panic on the server.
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
