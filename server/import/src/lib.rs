//! Reads days of check-ins from CSV files and from other apps' Redis bitmaps.
//!
//! Start at [`read_table`] or [`read_bitmaps`]. Each reads its source twice. The first pass checks
//! it, and prints on standard error how it was understood. The second hands each day to the
//! caller's [`DaySink`]. So a bad source imports nothing, and memory does not grow with its size.
//!
//! This crate knows no server and no zone's rules. It reports a time as the source wrote it, as a
//! [`When`], and the caller decides which day that is for the user.

mod bitmaps;
mod content;
mod dates;
mod faults;
mod input;
pub mod progress;
mod sink;
mod table;

pub use bitmaps::{BitmapOptions, read_bitmaps};
pub use content::Content;
pub use dates::When;
pub use faults::OnFault;
pub use input::Input;
pub use sink::{DaySink, MarkedDay};
pub use table::{TableOptions, ZoneLookup, read_table};
