//! The time of day that may follow a date.

use std::sync::LazyLock;

use daybit_shared::{Day, UtcOffset};
use regex::{Captures, Regex};

use super::{When, pattern};

const WIDEST_OFFSET_SECONDS: i32 = 16 * 3600;

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)
        (?: [t,\s] | at )*
        (?<half_before> 上午 | 下午 )? \s*
        (?<hour> [0-9]{1,2} ) [:时]
        (?<minute> [0-9]{2} ) 分?
        (?: :? (?<second> [0-9]{2} ) 秒? (?: [.,][0-9]+ )? )? \s*
        (?: (?<half_after> [ap] ) \.?m\.? )? \s*
        (?<utc> z | utc | gmt )? \s*
        (?:
            (?<sign> [+-] ) (?<offset_hours> [0-9]{1,2} ) :? (?<offset_minutes> [0-9]{2} )?
            (?: \s+[a-z]{2,5} | \[.*\] )?  # The zone's name adds nothing to its offset.
        )?
        (?: \s* \(.*\) )?
        $",
    )
});

/// What looks like a time at the end of `text`, which is in lower case.
pub(super) fn find(text: &str) -> Option<Captures<'_>> {
    TIME.captures(text)
}

pub(super) struct TimeOfDay {
    seconds_after_midnight: i32,
    offset: Option<UtcOffset>,
}

impl TimeOfDay {
    /// `None` if no clock shows such a time.
    pub(super) fn read(found: &Captures<'_>) -> Option<Self> {
        let text = |group: &str| found.name(group).map(|part| part.as_str());
        let number = |group: &str| text(group).unwrap_or("0").parse::<i32>().ok();

        let hour = match text("half_before").or(text("half_after")) {
            Some("p" | "下午") => number("hour")? % 12 + 12,
            Some(_) => number("hour")? % 12,
            None => number("hour")?,
        };
        let minute = number("minute")?;
        let second = number("second")?;
        let offset_seconds = number("offset_hours")? * 3600 + number("offset_minutes")? * 60;
        if hour > 23 || minute > 59 || second > 60 || offset_seconds > WIDEST_OFFSET_SECONDS {
            return None;
        }
        let offset = match text("sign") {
            Some("-") => Some(UtcOffset::from_seconds_east(-offset_seconds)),
            Some(_) => Some(UtcOffset::from_seconds_east(offset_seconds)),
            None if text("utc").is_some() => Some(UtcOffset::UTC),
            None => None,
        };
        Some(Self {
            // A leap second stays in its own minute.
            seconds_after_midnight: hour * 3600 + minute * 60 + second.min(59),
            offset,
        })
    }

    pub(super) fn on(&self, day: Day) -> When {
        let local_time = day
            .utc_start()
            .plus_seconds(self.seconds_after_midnight.into());
        match self.offset {
            Some(offset) => When::Instant {
                at: local_time.plus_seconds(-i64::from(offset.seconds_east())),
                written_offset: offset,
            },
            // Databases and spreadsheets write a plain date with the time 00:00:00.
            None if self.seconds_after_midnight == 0 => When::Day(day),
            None => When::LocalTime(local_time),
        }
    }
}
