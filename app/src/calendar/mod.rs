//! The calendar island. The server renders it as a working form; the browser then takes it over.
//!
//! All its state is one [`Model`], and the view is one function of that. Only `browser` touches
//! the outside world.

#[cfg(feature = "hydrate")]
mod browser;
mod model;
mod view;

use leptos::prelude::*;

pub(crate) use self::model::InitialState;
use self::model::Model;
#[cfg(feature = "ssr")]
pub(crate) use self::model::Setup;
#[cfg(feature = "ssr")]
pub(crate) use self::view::{PAUSE_FORM, reward_strip};

/// The server gives it a [`InitialState`] as context.
#[island]
pub(crate) fn Calendar() -> impl IntoView {
    #[cfg(feature = "hydrate")]
    let start = browser::read_initial_state();
    #[cfg(not(feature = "hydrate"))]
    let start = take_context();
    let InitialState { snapshot, setup } = start.unwrap_or_default();
    let model = ArcRwSignal::new(Model::new(snapshot, setup));
    #[cfg(feature = "hydrate")]
    browser::start(model.clone());
    move || model.with(view::calendar)
}
