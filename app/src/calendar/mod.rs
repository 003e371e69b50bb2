//! The calendar island. The server renders it as a working form; the browser then takes it over.
//!
//! All its state is one [`Model`], and the view is one function of that. Only `browser` touches the outside world.

#[cfg(feature = "hydrate")]
mod browser;
mod grid;
#[cfg(any(feature = "hydrate", test))]
mod keyboard;
mod model;
#[cfg(any(feature = "hydrate", test))]
mod optimistic;
mod preview;
mod summary;
mod view;

use daybit_shared::{ClientSnapshot, Day, Month};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use self::model::Model;
use crate::Language;

/// What the server tells the island, beside the basis.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The path that the site is under, with no slash at its end.
    pub(crate) base: String,
    pub(crate) language: Language,
    /// Monday is 0.
    pub(crate) week_start: u32,
    /// `None` follows today.
    pub(crate) month: Option<Month>,
    /// In another site's frame: a token stands in for the cookie, and the address bar is not ours.
    pub(crate) embedded: bool,
    /// A make-up that a plain form has asked about.
    pub(crate) asking: Option<Day>,
    /// The code of the problem that a plain form met.
    pub(crate) problem: Option<String>,
}

#[island]
pub(crate) fn Calendar(basis: String, setup: Setup) -> impl IntoView {
    let model = ArcRwSignal::new(Model::new(
        ClientSnapshot::decode(&basis).unwrap_or_default(),
        setup,
    ));
    #[cfg(feature = "hydrate")]
    browser::start(model.clone());
    move || model.with(view::calendar)
}
