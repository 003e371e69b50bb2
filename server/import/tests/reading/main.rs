//! The readers of files, through the flags that a user would give.

mod balances;
mod harness;
mod loop_export;
mod questions;
mod spellings;
mod workbooks;
