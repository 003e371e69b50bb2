//! Events, as the feed, a user's ledger and the sums of points give them.

mod events;
mod explained_events;
mod feed;
mod finances;
mod size;
