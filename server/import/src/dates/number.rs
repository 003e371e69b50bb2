//! Dates that are written as one number. The count of digits tells which kind it is.

use daybit_shared::{Day, Timestamp, UtcOffset};

use super::When;

/// Spreadsheets count days from 30 December 1899.
const SERIAL_OF_1970: u32 = 25_569;

/// `20260411` with or without a time, Unix seconds or milliseconds, or a spreadsheet's count of days.
pub(super) fn read(text: &str) -> Option<When> {
    let digits = text.split('.').next()?;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: f64 = text.parse().ok()?;
    match digits.len() {
        5 if number.fract() == 0.0 => spreadsheet_day(digits.parse().ok()?),
        5 => spreadsheet_time(number),
        8 => year_month_day(digits.parse().ok()?),
        10 => Some(unix_time(number)),
        13 => Some(unix_time(number / 1000.0)),
        14 => date_and_time(digits),
        _ => None,
    }
}

/// Like `20260411083000`.
fn date_and_time(digits: &str) -> Option<When> {
    let part = |start: usize| digits[start..start + 2].parse::<i64>().ok();
    let (hour, minute, second) = (part(8)?, part(10)?, part(12)?);
    let day = year_month_day(digits[..8].parse().ok()?)?.written_day();
    let time = day
        .utc_start()
        .plus_seconds(hour * 3600 + minute * 60 + second);
    match (hour, minute, second) {
        // Databases write a plain date with the time 00:00:00.
        (0, 0, 0) => Some(When::Day(day)),
        (..24, ..60, ..60) => Some(When::LocalTime(time)),
        _ => None,
    }
}

fn spreadsheet_day(serial: u32) -> Option<When> {
    let index = serial.checked_sub(SERIAL_OF_1970)?;
    Day::from_index(index).map(When::Day)
}

/// The fraction is the time of day.
fn spreadsheet_time(serial: f64) -> Option<When> {
    let days = serial - f64::from(SERIAL_OF_1970);
    if days < 0.0 {
        return None;
    }
    let seconds = (days * 86_400.0).round() as i64;
    Some(When::LocalTime(Timestamp::from_seconds(seconds)))
}

fn year_month_day(digits: u32) -> Option<When> {
    let year = digits / 10_000;
    let month = digits / 100 % 100;
    let day = digits % 100;
    Day::new(year, month, day).map(When::Day)
}

fn unix_time(seconds: f64) -> When {
    When::Instant {
        at: Timestamp::from_seconds(seconds as i64),
        written_offset: UtcOffset::UTC,
    }
}
