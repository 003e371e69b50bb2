//! Whole pages, each a function from plain data to HTML. None of them reads a store or a request.

mod form;
mod frame;
mod header;
mod history;
mod leaderboard;
mod leaving;
mod month;
mod news;
mod notice;
pub(crate) mod parts;
mod place;
mod preferences;
mod settings;
mod site;
mod trouble;
mod viewer;
mod year;
mod zone_names;

pub(crate) use form::Filled;
pub use form::{Field, Refused, Typed};
pub use frame::Frame;
pub use history::history;
pub use leaderboard::leaderboard;
pub use leaving::{PendingLogin, ask_before_login, ask_before_logout};
pub use month::{MonthPage, embedded, month};
pub use news::News;
pub use notice::problem;
pub use parts::{DatedEvent, EventList, ZoneChoice};
pub(crate) use place::{Place, Tab};
pub use preferences::{Preferences, Theme};
pub use settings::{SettingsPage, settings};
pub use site::{Assets, Bundle, Site};
pub use trouble::{Cause, Trouble};
pub use viewer::{UserTag, Viewer};
pub use year::year;
