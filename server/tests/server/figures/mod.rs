//! Counts across users.

mod headcounts;
