//! Erasing users.

mod erased_guests;
mod erasure;
