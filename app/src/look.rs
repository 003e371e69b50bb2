//! Markup that is the same for many users. The browser draws it like any other, and the server
//! draws it once.

use leptos::prelude::*;

/// All that a piece of markup depends on. So what the server has kept never goes stale.
pub(crate) trait Look: Clone + PartialEq + 'static {
    /// The server files it under this number, which few looks of one type should share.
    #[cfg(feature = "ssr")]
    fn group(&self) -> u32 {
        0
    }

    /// It must not draw another look, which would panic on the server.
    fn view(&self) -> impl IntoView + use<Self>;
}

#[cfg(feature = "ssr")]
pub(crate) use crate::look_cache::{draw, draw_each};

#[cfg(not(feature = "ssr"))]
pub(crate) fn draw<L: Look>(look: &L) -> impl IntoView + use<L> {
    look.view()
}

#[cfg(not(feature = "ssr"))]
pub(crate) fn draw_each<L: Look>(
    looks: &mut dyn Iterator<Item = L>,
) -> Vec<impl IntoView + use<L>> {
    looks.map(|look| look.view()).collect()
}
