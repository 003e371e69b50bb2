//! Days and months, and which day an instant belongs to.

mod day;
mod day_range;
mod month;
mod text_form;
mod time_of_day;
mod timestamp;
mod today;
mod weekday;

pub use day::Day;
pub use day_range::DayRange;
pub use month::Month;
pub use text_form::ParseError;
pub(crate) use text_form::text_form;
pub use time_of_day::TimeOfDay;
pub use timestamp::{Timestamp, UtcOffset};
pub use today::{DayStart, LocalClock, WallClock};
pub(crate) use weekday::DAYS_PER_WEEK;
pub use weekday::Weekday;
