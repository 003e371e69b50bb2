//! The versions of the tracks and the catalog.

mod changes;
mod file;
