use daybit_shared::Day;

/// Where a key of the WAI-ARIA date grid moves the focus.
pub(super) fn destination(from: Day, key: &str, shift: bool, week_start: u32) -> Option<Day> {
    let column = i64::from((from.weekday() + 7 - week_start) % 7);
    let page = |direction: i32| {
        let month = from
            .month()
            .plus(if shift { direction * 12 } else { direction });
        month.day_at(from.offset()).unwrap_or(month.last_day())
    };
    Some(match key {
        "ArrowLeft" => from.plus(-1),
        "ArrowRight" => from.plus(1),
        "ArrowUp" => from.plus(-7),
        "ArrowDown" => from.plus(7),
        "Home" => from.plus(-column),
        "End" => from.plus(6 - column),
        "PageUp" => page(-1),
        "PageDown" => page(1),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::destination;

    #[test]
    fn keys_cross_weeks_months_and_years() {
        for (from, key, shift, week_start, to) in [
            ("2026-08-01", "ArrowLeft", false, 0, "2026-07-31"),
            ("2026-12-28", "ArrowDown", false, 0, "2027-01-04"),
            ("2026-08-05", "Home", false, 0, "2026-08-03"),
            ("2026-08-05", "End", false, 6, "2026-08-08"),
            ("2026-03-31", "PageUp", false, 0, "2026-02-28"),
            ("2028-02-29", "PageDown", true, 0, "2029-02-28"),
            ("1970-01-01", "ArrowUp", false, 0, "1970-01-01"),
        ] {
            assert_eq!(
                destination(from.parse().unwrap(), key, shift, week_start),
                to.parse().ok(),
                "{key} from {from}"
            );
        }
    }
}
