//! The server's own time.

mod jumps;
