//! The operator's console. Its pages are made like those of [`crate::pages`].

mod charts;
mod days_off;
mod editor;
mod figures;
mod finances;
mod operations;
mod overview;
mod problem;
mod retention;
mod search;
mod sign_in;
mod toolbar;
mod track_choice;
mod user;
mod webhooks;

pub use days_off::{DaysOffPage, DaysOffStage, ListedDaysOff, days_off};
pub use editor::{Difference, EditorPage, Stage, catalog_editor, rules_list, track_editor};
pub use finances::{FinancesPage, finances};
pub use overview::{Overview, overview};
pub use problem::problem;
pub use retention::Cohort;
pub use search::{Match, SearchPage, search};
pub use sign_in::sign_in;
pub use user::{Tool, UserPage, user};
pub use webhooks::{FailedList, WebhooksPage, webhooks};
