//! The forms that change a track, the catalog or a draw. Nothing is saved that has not been previewed.

mod averages;
mod catalog;
mod draw;
mod expiry;
mod list;
mod names;
mod odds;
mod outcome;
mod page;
mod prizes;
mod track;
mod track_inputs;

pub use catalog::catalog_editor;
pub use draw::{EditedDraw, draw_editor};
pub(super) use list::catalog_link;
pub use list::rules_list;
pub use page::{Comparison, EditorPage, Stage};
pub use track::track_editor;
