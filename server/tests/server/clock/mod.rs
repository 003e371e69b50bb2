//! The server's own time.

mod leaps;
