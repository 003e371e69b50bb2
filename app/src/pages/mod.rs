//! Whole pages, each a function from plain data to HTML. None of them reads a store or a request.

mod frame;
mod header;
mod history;
mod leaderboard;
mod month;
mod notice;
pub(crate) mod parts;
mod place;
mod preferences;
mod settings;
mod site;
mod year;

pub use frame::Frame;
pub use history::history;
pub use leaderboard::{Ranking, Standings, leaderboard};
pub use month::{MonthPage, embedded, month};
pub use notice::problem;
pub(crate) use place::{Place, Tab};
pub use preferences::{Preferences, Theme};
pub use settings::{SettingsPage, settings};
pub use site::{Assets, Bundle, Site};
pub use year::year;
