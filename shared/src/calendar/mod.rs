//! Days and months, and which day an instant belongs to.

mod day;
mod month;
mod text_form;
mod today;

pub use day::Day;
pub use month::Month;
pub use text_form::ParseError;
pub use today::{DayStart, WallClock};
