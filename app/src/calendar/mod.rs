//! The calendar island. The server renders it as a working form; the browser then takes it over.
//!
//! All its state is one [`Model`], and the view is one function of that. Only `browser` touches
//! the outside world.

mod balances;
#[cfg(feature = "hydrate")]
mod browser;
mod cell;
mod click;
mod day_facts;
mod freeze;
mod grid;
mod hero;
#[cfg(any(feature = "hydrate", test))]
mod keyboard;
mod legend;
mod meter;
mod model;
mod month_bar;
mod month_prizes;
mod notice;
#[cfg(any(feature = "hydrate", test))]
mod optimistic;
mod panel;
mod pauses;
mod preview;
mod receipt;
pub(crate) mod strip;
mod targets;
mod trouble;
mod unmarked;
mod view;
mod weeks;

use daybit_shared::{ClientSnapshot, Day, Month, TrackId, Weekday};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use self::model::Model;
#[cfg(feature = "ssr")]
pub(crate) use self::pauses::PAUSE_FORM;
use crate::Language;

/// What the server tells the island, beside the snapshot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The path that the site is under, with no slash at its end.
    pub(crate) base: String,
    /// Stands for the user whom the page shows. The server refuses it once the browser's cookie is
    /// another's. An embedded calendar has none: its token names the user.
    pub(crate) user_tag: Option<String>,
    pub(crate) sign_in_url: Option<String>,
    pub(crate) track: TrackId,
    pub(crate) language: Language,
    pub(crate) week_start: Weekday,
    /// `None` follows today.
    pub(crate) month: Option<Month>,
    /// In another site's frame: a token stands in for the cookie, and the address bar is not ours.
    pub(crate) embedded: bool,
    /// A make-up that a plain form has asked about.
    pub(crate) asking: Option<Day>,
    /// The code of the problem that a plain form met.
    pub(crate) problem: Option<String>,
}

/// What the island starts from. As its properties, that would bring a JSON parser into the bundle.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) snapshot: ClientSnapshot,
    pub(crate) setup: Setup,
}

impl Start {
    /// Of the element that carries it to the browser.
    pub(crate) const ID: &str = "calendar-start";
}

/// The server gives it a [`Start`] as context.
#[island]
pub(crate) fn Calendar() -> impl IntoView {
    #[cfg(feature = "hydrate")]
    let start = browser::read_start();
    #[cfg(not(feature = "hydrate"))]
    let start = take_context();
    let Start { snapshot, setup } = start.unwrap_or_default();
    let model = ArcRwSignal::new(Model::new(snapshot, setup));
    #[cfg(feature = "hydrate")]
    browser::start(model.clone());
    move || model.with(view::calendar)
}
