//! The versions of the tracks and the catalog.

mod apply;
mod changes;
mod file;
