//! How far back each store keeps things, as the configuration has it.

use std::time::Duration;

use daybit_shared::{Day, MakeUpRules, Month, Rules};

use crate::config::Config;

/// No day bitmap is older than this, because `stats.days` is capped below it.
pub(crate) const OLDEST_FIGURE_DAYS: i64 = 4000;

/// After `stats.days` is raised, so many days before the first counted one can be written again.
pub(crate) const REWRITTEN_FIGURE_DAYS: i64 = 7;

#[derive(Clone, Copy)]
pub(crate) struct Horizons {
    make_up_days: u32,
    open_months: u32,
    /// `None` keeps everything.
    kept_months: Option<u32>,
    /// How long a month's bitmap stays in Redis once it is archived. `None` deletes it at once.
    pub(crate) archived_bitmap_ttl: Option<Duration>,
    pub(crate) figure_days: u32,
}

impl Horizons {
    pub(crate) fn new(config: &Config) -> Self {
        let unless_zero = |number: u32| (number > 0).then_some(number);
        let days = |days: u32| Duration::from_hours(24) * days;
        Self {
            make_up_days: MakeUpRules::default().window_days,
            open_months: config.archive.keep_months,
            kept_months: unless_zero(config.archive.forget_after_months),
            archived_bitmap_ttl: unless_zero(config.archive.expire_after_days).map(days),
            figure_days: config.stats.days,
        }
    }

    /// For rules by which a make-up reaches back so many days.
    pub(crate) fn with_window(self, days: u32) -> Self {
        Self {
            make_up_days: days.max(1),
            ..self
        }
    }

    /// For another track. The archive is due by the default one, so none leaves Redis sooner.
    pub(crate) fn widened_for(self, rules: &Rules) -> Self {
        self.with_window(self.make_up_days.max(rules.open_days()))
    }

    /// The most months by which that track's days stay in Redis longer.
    pub(crate) fn extra_months_for(self, rules: &Rules) -> i32 {
        const SHORTEST_MONTH: u32 = 28;
        let extra_days = rules.open_days().saturating_sub(self.make_up_days);
        extra_days.div_ceil(SHORTEST_MONTH) as i32
    }

    /// The first month that stays in Redis. A make-up's window counts back from `earliest_today`.
    pub(crate) fn first_open_month(self, today: Day, earliest_today: Day) -> Month {
        let reachable = earliest_today.plus(-i64::from(self.make_up_days)).month();
        let configured = today.month().plus(1 - self.open_months as i32);
        reachable.min(configured)
    }

    /// The first month that is kept at all.
    pub(crate) fn first_kept_month(self, utc_day: Day) -> Month {
        let Some(months) = self.kept_months else {
            return Month::FIRST;
        };
        let first_open = self.first_open_month(utc_day, utc_day.earliest_elsewhere());
        utc_day.month().plus(-(months as i32)).min(first_open)
    }

    pub(crate) fn keeps_everything(self, utc_day: Day) -> bool {
        self.first_kept_month(utc_day) == Month::FIRST
    }

    /// Days from this one on have bitmaps. It leaves a margin for zones, and for servers whose
    /// clocks differ.
    pub(crate) fn first_counted_day(self, utc_day: Day) -> Day {
        utc_day.plus(-i64::from(self.figure_days) - 2)
    }

    /// The open months of a user who is in any zone and has been archived on time, oldest first.
    pub(crate) fn likely_open_months(self, utc_day: Day) -> Vec<Month> {
        let last = utc_day.plus(1).month();
        let first = self.first_open_month(utc_day.plus(-1), utc_day.earliest_elsewhere());
        first.max(last.plus(-3)).through(last).collect()
    }
}
