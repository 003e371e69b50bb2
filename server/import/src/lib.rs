//! Reads days of check-ins from CSV files and from other apps' Redis bitmaps.
//!
//! Start at [`read_table`] or [`read_bitmaps`]. Each reads its source twice. The first pass checks
//! it, and prints on standard error how it was understood. The second hands each day to the
//! caller's [`DaySink`]. So a bad source imports nothing, and memory does not grow with its size.
//!
//! This crate knows no server and no zone's rules. It reports a time as the source wrote it, as a
//! [`When`], and the caller decides which day that is for the user.

mod bad_records;
mod bitmaps;
mod dates;
mod file_kind;
mod input;
pub mod progress;
mod sink;
mod table;

pub use bad_records::OnBadRecord;
pub use bitmaps::{BitmapOptions, read_bitmaps};
pub use dates::When;
pub use file_kind::FileKind;
pub use input::Input;
pub use sink::{DaySink, SourceDay};
pub use table::{TableOptions, ZoneLookup, read_table};
