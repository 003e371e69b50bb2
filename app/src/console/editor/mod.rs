//! The forms that change a track or the catalog. Nothing is saved that has not been previewed.

mod catalog;
mod changes;
mod list;
mod outcome;
mod page;
mod prizes;
mod track;
mod track_inputs;

pub use catalog::catalog_editor;
pub use list::rules_list;
pub use page::{Comparison, EditorPage, Stage};
pub use track::track_editor;
