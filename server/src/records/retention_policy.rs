//! How far back each store keeps data, according to the configuration.

use std::time::Duration;

use daybit_shared::{Day, Month, Rules};

#[derive(Clone, Copy)]
pub(crate) struct RetentionPolicy {
    pub(crate) open_months: u32,
    /// `None` keeps everything.
    pub(crate) kept_months: Option<u32>,
    /// How long an old month's bitmap stays in Redis once it is no longer read.
    pub(crate) retired_bitmap_ttl: Duration,
    pub(crate) figure_days: u32,
}

impl RetentionPolicy {
    /// The first month of a track that Redis holds. No make-up reaches further, in any zone.
    pub(crate) fn first_open_month(self, rules: &Rules, utc_day: Day) -> Month {
        let window = rules.open_days().max(1);
        let reachable = utc_day
            .earliest_elsewhere()
            .plus(-i64::from(window))
            .month();
        let configured = utc_day.plus(-1).month().plus(1 - self.open_months as i32);
        reachable.min(configured)
    }

    /// The first month of a track that is kept at all.
    pub(crate) fn first_kept_month(self, rules: &Rules, utc_day: Day) -> Month {
        let Some(months) = self.kept_months else {
            return Month::FIRST;
        };
        let first_open = self.first_open_month(rules, utc_day);
        utc_day.month().plus(-(months as i32)).min(first_open)
    }

    pub(crate) fn keeps_everything(self) -> bool {
        self.kept_months.is_none()
    }

    /// Days from this one on have bitmaps. It leaves a margin for zones, and for servers whose
    /// clocks differ.
    pub(crate) fn first_counted_day(self, default_rules: &Rules, utc_day: Day) -> Day {
        let first_kept = self.first_kept_month(default_rules, utc_day).first_day();
        utc_day
            .plus(-i64::from(self.figure_days) - 2)
            .max(first_kept)
    }
}
