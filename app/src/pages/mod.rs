//! Whole pages, each a function from plain data to HTML. None of them reads a store or a request.

pub(crate) mod frame;
mod header;
mod history;
mod leaderboard;
mod month;
mod notice;
pub(crate) mod parts;
mod preferences;
mod settings;
mod site;
mod year;

pub use frame::Frame;
pub use history::history;
pub use leaderboard::{Standings, leaderboard};
pub use month::{MonthPage, embedded, month};
pub use notice::problem;
pub use preferences::{Preferences, Theme};
pub use settings::{SettingsPage, settings};
pub use site::{Assets, Site};
pub use year::year;

pub use crate::console as admin;
