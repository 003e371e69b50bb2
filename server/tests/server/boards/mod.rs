//! The leaderboards.

mod entries;
mod ranks;
