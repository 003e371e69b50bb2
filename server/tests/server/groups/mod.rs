//! Groups.

mod backup;
mod members;
mod nudges;
