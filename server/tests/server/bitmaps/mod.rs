//! What Redis holds, how daybit reaches it, and what happens when it fails.

mod archive;
mod cluster;
mod ended_tracks;
mod hosted;
mod idle;
mod keys;
mod outages;
mod recovery;
mod sentinel;
