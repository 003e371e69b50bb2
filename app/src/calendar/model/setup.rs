//! What the server hands to the calendar when it renders the page.

use daybit_shared::{ClientSnapshot, Day, DayRange, Month, TrackId, Weekday};
use serde::{Deserialize, Serialize};

use crate::Language;

/// The id of the page's form that an amount belongs to. In the calendar's own form, Enter would press
/// the check-in button.
pub(crate) const AMOUNT_FORM: &str = "amount-form";

/// What the calendar needs to know about its page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The path that the site is under, with no slash at its end.
    pub(crate) base: String,
    /// Identifies the user whom the page shows. The server refuses a request whose cookie belongs
    /// to someone else by then. An embedded calendar has no tag, because its token names the user.
    pub(crate) user_tag: Option<String>,
    pub(crate) sign_in_url: Option<String>,
    pub(crate) track: TrackId,
    pub(crate) language: Language,
    pub(crate) week_start: Weekday,
    /// The month that is shown. `None` means today's, or the nearest in which the track runs.
    pub(crate) month: Option<Month>,
    /// Whether it is in another site's iframe. It then uses a token in place of the cookie, and
    /// leaves the address bar alone.
    pub(crate) embedded: bool,
    /// The day whose make-up dialog is open.
    pub(crate) dialog_day: Option<Day>,
    /// The dates of a pause that was sent without scripts, and refused.
    pub(crate) typed_pause: Option<TypedPause>,
    /// An amount that was sent without scripts, and refused.
    pub(crate) typed_amount: Option<String>,
    pub(crate) has_leaderboard: bool,
    pub(crate) has_other_tracks: bool,
    /// The other running tracks in which the user may pause.
    pub(crate) pausable_tracks: Vec<PausableTrack>,
}

/// A date is `None` if it was left blank.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TypedPause {
    pub(crate) from: Option<Day>,
    pub(crate) to: Option<Day>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PausableTrack {
    pub(crate) title: String,
    /// Where a form posts a pause of that track to.
    pub(crate) action: String,
    pub(crate) dates: DayRange,
    pub(crate) pauses: Vec<DayRange>,
    pub(crate) pause_days_left: u32,
}

/// What the calendar starts from. It is not passed as the island's properties, because Leptos would
/// then add a JSON parser to the WebAssembly.
#[derive(Default)]
pub(crate) struct InitialState {
    pub(crate) snapshot: ClientSnapshot,
    pub(crate) setup: Setup,
}

impl InitialState {
    /// The id of the element that carries it to the browser.
    pub(crate) const ID: &str = "calendar-start";
}
