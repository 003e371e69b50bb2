//! What the server hands to the calendar when it renders the page.

use daybit_shared::{ClientSnapshot, Day, Month, TrackId, Weekday};
use serde::{Deserialize, Serialize};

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
    pub(crate) dialog_day: Option<Day>,
    /// The code of the problem that a plain form met.
    pub(crate) problem: Option<String>,
}

/// What the island starts from. As its properties, that would bring a JSON parser into the bundle.
#[derive(Default)]
pub(crate) struct InitialState {
    pub(crate) snapshot: ClientSnapshot,
    pub(crate) setup: Setup,
}

impl InitialState {
    /// Of the element that carries it to the browser.
    pub(crate) const ID: &str = "calendar-start";
}
