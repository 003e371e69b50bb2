//! A clock whose zones are named by their hours east of UTC.

use daybit_shared::{Day, LocalClock, Timestamp, UtcOffset, WallClock};

#[derive(Clone, Copy)]
pub(crate) struct Clock(pub(crate) Timestamp);

impl Clock {
    pub(crate) fn plus_hours(self, hours: i64) -> Self {
        Self(self.0.plus_seconds(hours * 3600))
    }
}

impl WallClock for Clock {
    fn day_in(&self, clock: LocalClock<'_>) -> Day {
        self.day_at(self.0, clock)
    }

    fn has_reached(&self, instant: Timestamp) -> bool {
        self.0 >= instant
    }

    fn day_at(&self, instant: Timestamp, clock: LocalClock<'_>) -> Day {
        let hours: i32 = clock.zone.parse().unwrap();
        let offset = UtcOffset::from_seconds_east(hours * 3600);
        clock.day_start.day_at(instant, offset)
    }
}
