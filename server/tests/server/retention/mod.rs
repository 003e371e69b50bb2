//! Erasing users.

mod erased_guests;
mod erasure;
mod traces;
