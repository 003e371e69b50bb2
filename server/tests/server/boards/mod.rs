//! The leaderboards.

mod console;
mod entries;
mod of_groups;
mod period_stories;
mod periods;
mod ranks;
