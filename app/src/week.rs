//! Where days stand in a grid of seven columns.

use daybit_shared::Day;

/// The first column is 0. `week_start` is its weekday, where Monday is 0.
pub(crate) fn column(day: Day, week_start: u32) -> u32 {
    (day.weekday() + 7 - week_start) % 7
}
