//! Days and months, and which day an instant belongs to.

mod day;
mod month;
mod text_form;
mod timestamp;
mod today;
mod weekday;

pub use day::Day;
pub use month::Month;
pub use text_form::ParseError;
pub(crate) use text_form::text_form;
pub use timestamp::{Timestamp, UtcOffset};
pub use today::{DayStart, LocalClock, WallClock};
pub use weekday::Weekday;
