//! The calendar, which is the only part of daybit that runs in the browser.
//!
//! The server renders it as an HTML form that works without scripts. The browser then hydrates it
//! as a Leptos island. From there on a click shows its effect at once, because the browser runs the
//! same rules as the server. The server's answer then confirms the click, or rolls it back.
//!
//! - `model` holds all the state, in one [`Model`]. It makes no markup, and calls no browser API.
//! - `view` turns the model into markup. It changes nothing.
//! - `browser` turns input, answers and time into changes of the model.
//!
//! `view` and `browser` both import `model`, and never each other.

#[cfg(feature = "hydrate")]
mod browser;
mod model;
mod view;

use leptos::prelude::*;

pub(crate) use self::model::InitialState;
use self::model::Model;
#[cfg(feature = "ssr")]
pub(crate) use self::model::{AMOUNT_FORM, PausableTrack, Setup, TypedPause};
#[cfg(feature = "ssr")]
pub(crate) use self::view::PAUSE_FORM;

/// On the server it takes its [`InitialState`] from the context. In the browser it reads that from
/// the page.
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
