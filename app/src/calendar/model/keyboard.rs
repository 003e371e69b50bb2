//! Moving through the grid with the keyboard.

use daybit_shared::{Day, Weekday};

#[derive(Clone, Copy)]
pub(crate) struct Keystroke<'a> {
    /// As in a browser's keyboard event.
    pub(crate) key: &'a str,
    pub(crate) shift: bool,
}

/// Where a key of the WAI-ARIA date grid moves the focus.
pub(crate) fn destination(from: Day, stroke: Keystroke<'_>, week_start: Weekday) -> Option<Day> {
    let column = i64::from(from.weekday().days_since(week_start));
    let months_per_page = if stroke.shift { 12 } else { 1 };
    Some(match stroke.key {
        "ArrowLeft" => from.plus(-1),
        "ArrowRight" => from.plus(1),
        "ArrowUp" => from.plus(-7),
        "ArrowDown" => from.plus(7),
        "Home" => from.plus(-column),
        "End" => from.plus(6 - column),
        "PageUp" => plus_months(from, -months_per_page),
        "PageDown" => plus_months(from, months_per_page),
        _ => return None,
    })
}

/// The same day of another month, or that month's last.
fn plus_months(day: Day, months: i32) -> Day {
    let month = day.month().plus(months);
    month.day_at(day.offset()).unwrap_or(month.last_day())
}

#[cfg(test)]
mod tests {
    use super::{Keystroke, Weekday, destination};

    const MONDAY: Weekday = Weekday::MONDAY;
    const SUNDAY: Weekday = Weekday::SUNDAY;

    #[track_caller]
    fn assert_moves(from: &str, stroke: Keystroke<'_>, week_start: Weekday, to: &str) {
        let reached = destination(from.parse().unwrap(), stroke, week_start);
        assert_eq!(reached, to.parse().ok(), "{} from {from}", stroke.key);
    }

    #[test]
    fn keys_cross_weeks_months_and_years() {
        let plain = |key| Keystroke { key, shift: false };
        let shifted = |key| Keystroke { key, shift: true };
        assert_moves("2026-08-01", plain("ArrowLeft"), MONDAY, "2026-07-31");
        assert_moves("2026-12-28", plain("ArrowDown"), MONDAY, "2027-01-04");
        assert_moves("2026-08-05", plain("Home"), MONDAY, "2026-08-03");
        assert_moves("2026-08-05", plain("End"), SUNDAY, "2026-08-08");
        assert_moves("2026-03-31", plain("PageUp"), MONDAY, "2026-02-28");
        assert_moves("2028-02-29", shifted("PageDown"), MONDAY, "2029-02-28");
        assert_moves("1970-01-01", plain("ArrowUp"), MONDAY, "1970-01-01");
    }
}
