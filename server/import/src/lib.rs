//! Reads days of check-ins from tables, and from other apps' Redis bitmaps. It also reads tables of
//! opening balances, with [`read_balances`].
//!
//! Start at [`read_file`] or [`read_bitmaps`]. Each reads its source twice. The first pass checks
//! it, and the second hands each day to the caller's [`DaySink`]. So a bad source imports nothing,
//! and memory does not grow with its size.
//!
//! A reader does not guess. If a source can be read in more than one way, its error is a
//! [`Question`], which the caller finds with `downcast`. Each answer is some flags. The caller gives
//! those to [`ReadOptions::with`], and reads the source again.
//!
//! This crate knows no server and no zone's rules. It reports a time as the source wrote it, as a
//! [`When`], and the caller decides which day that is for the user.

mod amount;
mod bad_records;
mod bitmaps;
mod dates;
mod file;
mod flag;
mod input;
mod options;
mod phrase;
pub mod progress;
mod question;
mod sink;
mod table;

pub use amount::Amount;
pub use bitmaps::read_bitmaps;
pub use dates::When;
pub use file::{FileKind, read_balances, read_file};
pub use flag::Flag;
pub use input::Input;
pub use options::ReadOptions;
pub use phrase::Phrase;
pub use question::{Answer, Question};
pub use sink::{DaySink, Mark, Reading, SourceDay};
pub use table::{SourceBalances, Target};
