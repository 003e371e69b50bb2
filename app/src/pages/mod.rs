//! Whole pages, each a function from plain data to HTML. None of them reads a store or a request.

pub mod admin;
mod frame;
mod history;
mod leaderboard;
mod month;
mod notice;
mod settings;
mod year;

pub use frame::{Assets, Frame, Preferences, Site, Theme};
pub use history::history;
pub use leaderboard::{Standings, leaderboard};
pub use month::{MonthPage, embedded, month};
pub use notice::problem;
pub use settings::{SettingsPage, settings};
pub use year::year;
