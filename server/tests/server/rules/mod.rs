//! The versions of the tracks and the catalog.

mod announcements;
mod apply;
mod audiences;
mod changes;
mod default_clock;
mod file;
