//! Plans what a commit does to the month and day bitmaps. It reads no store.
//!
//! Only the default track has month bitmaps. The others keep their days in the record.

use daybit_shared::{Day, DaySet, History, Month, TrackId};

use super::Users;
use crate::horizons::{Horizons, OLDEST_FIGURE_DAYS};
use crate::store::{Record, redis::Step};

impl Users {
    /// For every track of `new`. Both records must have the default one in focus. `reopened` gives
    /// a track's old days, if the change began with archived months opened.
    pub(super) fn bitmap_steps<'h>(
        &self,
        old: &Record,
        new: &Record,
        reopened: impl Fn(TrackId) -> Option<&'h History>,
    ) -> Vec<Step> {
        let horizons = self.horizons();
        let utc_day = self.clock.moment().utc_day();
        let steps_of = |track, in_redis: &History, new: &History| {
            let change = BitmapChange {
                track,
                in_redis,
                old: reopened(track).unwrap_or(in_redis),
                new,
            };
            change.steps(horizons, utc_day)
        };
        let mut steps = steps_of(new.track, &old.user.history, &new.user.history);
        let no_days = History::default();
        for (track, progress) in new.others.iter() {
            let in_redis = old.others.get(track).map_or(&no_days, |old| &old.history);
            steps.extend(steps_of(*track, in_redis, &progress.history));
        }
        steps
    }
}

struct BitmapChange<'a> {
    track: TrackId,
    /// The days whose bitmaps Redis holds.
    in_redis: &'a History,
    /// The same, with any archived months that `new` has opened.
    old: &'a History,
    new: &'a History,
}

impl BitmapChange<'_> {
    fn steps(&self, horizons: Horizons, utc_day: Day) -> Vec<Step> {
        let mut steps = Vec::new();
        let first_counted = horizons.first_counted_day(utc_day);
        for &(month, marks) in self.new.months() {
            let checked = marks.checked;
            let changed = checked.symmetric_difference(self.old.marks(month).checked);
            let changed_days = || changed.offsets().filter_map(|offset| month.day_at(offset));
            let is_checked = |day: Day| checked.contains(day.offset());

            if !self.in_redis.is_open(month) || changed.count() > 1 {
                steps.push(replace_month(month, checked));
            } else if let Some(day) = changed_days().next() {
                steps.push(if is_checked(day) {
                    Step::SetDay(day)
                } else {
                    Step::ClearDay(day)
                });
            }
            for day in changed_days().filter(|day| *day >= first_counted) {
                steps.push(if is_checked(day) {
                    Step::CountUser(self.track, day)
                } else {
                    Step::UncountUser(self.track, day)
                });
            }
        }
        for &(month, _) in self.in_redis.months() {
            if !self.new.is_open(month) {
                steps.push(retire_month(month, horizons, utc_day));
            }
        }
        if !self.track.is_default() {
            steps.retain(|step| matches!(step, Step::CountUser(..) | Step::UncountUser(..)));
        }
        steps
    }
}

fn replace_month(month: Month, checked: DaySet) -> Step {
    if checked.is_empty() {
        Step::DeleteMonth(month)
    } else {
        Step::PutMonth(month, checked)
    }
}

/// For a month that has been archived.
fn retire_month(month: Month, horizons: Horizons, utc_day: Day) -> Step {
    match horizons.archived_bitmap_ttl {
        Some(ttl) if month >= horizons.first_kept_month(utc_day) => Step::ExpireMonth(month, ttl),
        _ => Step::DeleteMonth(month),
    }
}

/// Covers every key that could hold the track in focus, so it needs nothing from the archive. No
/// day before `first_day_bitmap` has a bitmap.
pub(super) fn erasing_steps(record: &Record, first_day_bitmap: Day) -> Vec<Step> {
    let open_months = record.user.history.months().iter().map(|(month, _)| *month);
    let Some(first_month) = open_months.clone().chain(record.earliest).min() else {
        return Vec::new();
    };
    let mut last_day = record.user.account.last_today;
    if !record.track.is_default() {
        // A user may have been in many campaigns, each for a few days.
        let last_checked = record.user.history.totals().last_checked;
        last_day = last_day.min(last_checked.unwrap_or(Day::FIRST));
    }
    let first_day = first_month
        .first_day()
        .max(first_day_bitmap)
        .max(last_day.plus(-OLDEST_FIGURE_DAYS));

    // A wrong clock leaves checked days after today, or a today that is years after them.
    let later_months = open_months.filter(|month| *month > last_day.month());
    let checked_days = record.user.history.checked_days().rev();
    let outlying_days = checked_days
        .filter(|day| *day >= first_day_bitmap && !(first_day..=last_day).contains(day))
        .take(OLDEST_FIGURE_DAYS as usize);

    let months = first_month.through(last_day.month()).chain(later_months);
    let days = first_day.through(last_day).chain(outlying_days);
    let mut steps = Vec::new();
    if record.track.is_default() {
        steps.extend(months.map(Step::DeleteMonth));
    }
    steps.extend(days.map(|day| Step::UncountUser(record.track, day)));
    steps
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use daybit_shared::{Marks, Summary};

    use super::*;
    use crate::config::Config;

    fn day(text: &str) -> Day {
        text.parse().unwrap()
    }

    fn month(text: &str) -> Month {
        text.parse().unwrap()
    }

    fn history(checked_days: &[&str]) -> History {
        let mut months = std::collections::BTreeMap::<Month, Marks>::new();
        for checked in checked_days.iter().map(|text| day(text)) {
            months
                .entry(checked.month())
                .or_default()
                .checked
                .insert(checked.offset());
        }
        History::new(Summary::default(), months)
    }

    fn folded(history: &History, until: &str) -> History {
        let mut history = history.clone();
        history.fold(month(until));
        history
    }

    fn steps(change: BitmapChange<'_>, config: &Config) -> Vec<Step> {
        change.steps(Horizons::new(config), day("2026-08-07"))
    }

    fn plain_steps(old: &History, new: &History) -> Vec<Step> {
        steps(
            BitmapChange {
                track: TrackId::DEFAULT,
                in_redis: old,
                old,
                new,
            },
            &Config::default(),
        )
    }

    #[test]
    fn one_day_is_one_bit_in_its_month_and_one_in_its_day() {
        let without = history(&["2026-07-31", "2026-08-06"]);
        let with = history(&["2026-07-31", "2026-08-06", "2026-08-07"]);
        let today = day("2026-08-07");
        assert_eq!(
            plain_steps(&without, &with),
            [
                Step::SetDay(today),
                Step::CountUser(TrackId::DEFAULT, today)
            ]
        );
        assert_eq!(
            plain_steps(&with, &without),
            [
                Step::ClearDay(today),
                Step::UncountUser(TrackId::DEFAULT, today)
            ]
        );
        assert_eq!(plain_steps(&with, &with), []);
    }

    #[test]
    fn several_days_replace_the_month_and_only_recent_ones_are_counted() {
        let imported = history(&["2025-07-01", "2025-07-02"]);
        let expected = [
            Step::PutMonth(month("2025-07"), DaySet(0b11)),
            Step::CountUser(TrackId::DEFAULT, day("2025-07-01")),
            Step::CountUser(TrackId::DEFAULT, day("2025-07-02")),
        ];
        assert_eq!(plain_steps(&history(&[]), &imported), expected);

        let older = history(&["2025-06-29", "2025-06-30"]);
        let expected = [Step::PutMonth(month("2025-06"), DaySet(0b11 << 28))];
        assert_eq!(plain_steps(&history(&[]), &older), expected);
    }

    #[test]
    fn reopened_months_come_back_whole_and_only_the_new_day_is_counted() {
        let old = history(&["2026-04-01", "2026-05-01"]);
        let new = history(&["2026-04-01", "2026-04-02", "2026-05-01"]);
        let change = BitmapChange {
            track: TrackId::DEFAULT,
            in_redis: &folded(&old, "2026-07"),
            old: &old,
            new: &new,
        };
        let expected = [
            Step::PutMonth(month("2026-04"), DaySet(0b11)),
            Step::CountUser(TrackId::DEFAULT, day("2026-04-02")),
            Step::PutMonth(month("2026-05"), DaySet(0b1)),
        ];
        assert_eq!(steps(change, &Config::default()), expected);
    }

    #[test]
    fn an_archived_month_is_deleted_or_left_to_expire_unless_it_is_forgotten() {
        let old = history(&["2025-01-01", "2026-05-01"]);
        let new = folded(&old, "2026-07");
        let deleted = [month("2025-01"), month("2026-05")].map(Step::DeleteMonth);
        assert_eq!(plain_steps(&old, &new), deleted);

        let mut config = Config::default();
        config.archive.expire_after_days = 2;
        config.archive.forget_after_months = 12;
        let expected = [
            Step::DeleteMonth(month("2025-01")),
            Step::ExpireMonth(month("2026-05"), Duration::from_hours(48)),
        ];
        assert_eq!(
            steps(
                BitmapChange {
                    track: TrackId::DEFAULT,
                    in_redis: &old,
                    old: &old,
                    new: &new
                },
                &config
            ),
            expected
        );
    }

    #[test]
    fn an_erasure_covers_archived_months_and_every_day_that_has_a_bitmap() {
        let mut record = Record::unseen();
        assert_eq!(erasing_steps(&record, Day::FIRST), []);

        record.earliest = Some(month("2026-06"));
        record.user.history = folded(&history(&["2026-06-01", "2026-08-01"]), "2026-07");
        record.user.account.last_today = day("2026-08-02");
        let expected = [
            Step::DeleteMonth(month("2026-06")),
            Step::DeleteMonth(month("2026-07")),
            Step::DeleteMonth(month("2026-08")),
            Step::UncountUser(TrackId::DEFAULT, day("2026-08-01")),
            Step::UncountUser(TrackId::DEFAULT, day("2026-08-02")),
        ];
        assert_eq!(erasing_steps(&record, day("2026-08-01")), expected);
    }
}
