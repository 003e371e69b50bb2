//! Decides what Redis holds of a user: their recent months as bitmaps, and a record that summarizes
//! the older ones. It reads no store and no clock.

use std::sync::Arc;

use daybit_shared::{Day, DaySet, Month, Rules, Table, TrackId, wire::UserId};

use super::redis::{CacheEntry, MonthAction, MonthWrite, RecordWrite};
use crate::records::{
    BitmapMonth, CachedRecord, ChangedDays, Record, RetentionPolicy, TrackRecord,
    encode_cached_record,
};
use crate::rules::Rulebook;

/// Settling a day may need the days of a week that began this many days earlier.
const DAYS_THAT_SETTLING_REACHES: i64 = 14;

/// Limits how many months of one track the first attempt at a read asks for.
const MOST_MONTHS_PER_READ: i32 = 14;

/// How much of each user Redis is to hold.
pub(crate) struct CachePolicy {
    pub(super) book: Arc<Rulebook>,
    pub(super) retention_policy: RetentionPolicy,
    pub(super) utc_day: Day,
}

/// The months that probably have bitmaps, whatever the user's time zone.
pub(super) fn likely_months(
    retention_policy: RetentionPolicy,
    tracks: &[&Rules],
    utc_day: Day,
) -> Vec<(TrackId, Month)> {
    let last = utc_day.plus(1).month();
    let mut months = Vec::new();
    for rules in tracks {
        let first = retention_policy.first_open_month(rules, utc_day);
        let first = first.max(last.plus(-MOST_MONTHS_PER_READ));
        months.extend(first.through(last).map(|month| (rules.track, month)));
    }
    months
}

impl CachePolicy {
    /// Builds the user's cache entry. `record` is `None` if SQL has no such user. The entry deletes
    /// the bitmap of each `changed` month that should not have one.
    pub(crate) fn entry(
        &self,
        user: &UserId,
        record: Option<&Record>,
        changed: &[ChangedDays],
    ) -> CacheEntry {
        let mut entry = CacheEntry {
            user: user.clone(),
            record: RecordWrite::Erase,
            months: Vec::new(),
        };
        match record {
            Some(record) if self.holds(record) => {
                let cached = self.cached(record);
                entry.record = RecordWrite::Put(encode_cached_record(&cached));
                let write = |bitmap| bitmap_write(record, bitmap, changed);
                entry.months = cached.bitmaps.iter().map(write).collect();
            }
            Some(_) => entry.record = RecordWrite::Remove,
            None => {}
        }
        for days in changed {
            entry.add_unless_written(days.track, days.month, MonthAction::Delete);
        }
        entry
    }

    /// Whether the user has written recently enough to be kept in Redis.
    pub(crate) fn holds(&self, record: &Record) -> bool {
        record.latest_today().month() >= self.first_open_month(self.book.default_track())
    }

    pub(super) fn first_open_month(&self, rules: &Rules) -> Month {
        self.retention_policy.first_open_month(rules, self.utc_day)
    }

    pub(crate) fn first_counted_day(&self) -> Day {
        self.retention_policy
            .first_counted_day(self.book.default_track(), self.utc_day)
    }

    /// The tracks' first open months, as text. It changes when more months and users are due to
    /// leave Redis.
    pub(crate) fn cutoff_months(&self) -> String {
        let tracks = self.book.tracks.iter();
        let mut months = Vec::from_iter(tracks.map(|rules| self.first_open_month(rules)));
        months.sort_unstable();
        months.dedup();
        Vec::from_iter(months.iter().map(Month::to_string)).join(" ")
    }

    fn cached(&self, record: &Record) -> CachedRecord {
        let mut cached = CachedRecord {
            record: Record {
                settings: record.settings.clone(),
                wallet: record.wallet.clone(),
                tracks: Table::default(),
                ..*record
            },
            bitmaps: Vec::new(),
            omitted_tracks_ended_by: None,
        };
        for (&track, track_record) in record.tracks.iter() {
            let rules = self.book.rules_or_defaults(track);
            let first_open = self.first_open_month(&rules);
            // Campaigns that ended long ago are left out, so that they do not pile up in the
            // record.
            let ended = rules.ends.filter(|ends| ends.month() < first_open);
            if ended.is_some() && track_record.last_today.month() < first_open {
                cached.omitted_tracks_ended_by = cached.omitted_tracks_ended_by.max(ended);
                continue;
            }
            let recent = summarized(track_record, &rules, first_open);
            for &(month, marks) in recent.history.months() {
                if month >= first_open && !marks.checked.is_empty() {
                    let count = marks.checked.count();
                    cached.bitmaps.push(BitmapMonth {
                        track,
                        month,
                        count,
                    });
                }
            }
            cached.record.tracks.set(track, recent);
        }
        cached
    }
}

/// Returns the progress with a summary in place of the months that no read can change.
fn summarized(track_record: &TrackRecord, rules: &Rules, first_open: Month) -> TrackRecord {
    let first_unsettled = track_record.last_today.plus(-DAYS_THAT_SETTLING_REACHES);
    let mut track_record = track_record.clone();
    let until = first_open.min(first_unsettled.month());
    track_record.history.count_by(rules.week_rule());
    track_record.shorten_for_redis(until);
    track_record
}

fn bitmap_write(record: &Record, bitmap: &BitmapMonth, changed: &[ChangedDays]) -> MonthWrite {
    let BitmapMonth { track, month, .. } = *bitmap;
    let track_record = record.tracks.get(&track);
    let days = track_record.map_or(DaySet::EMPTY, |track_record| {
        track_record.history.marks(month).checked
    });
    let mut changes = changed
        .iter()
        .filter(|days| days.track == track && days.month == month);
    let new_offset = changes.find_map(|change| change.checked.intersection(days).offsets().next());
    let action = match new_offset {
        Some(offset) => MonthAction::SetBit { offset, days },
        None => MonthAction::Put(days),
    };
    MonthWrite {
        track,
        month,
        action,
    }
}

impl CacheEntry {
    /// Adds an action for the month, unless the entry has one already. Returns whether it did.
    pub(super) fn add_unless_written(
        &mut self,
        track: TrackId,
        month: Month,
        action: MonthAction,
    ) -> bool {
        let is_this = |write: &MonthWrite| write.month == month && write.track == track;
        let is_new = !self.months.iter().any(is_this);
        if is_new {
            self.months.push(MonthWrite {
                track,
                month,
                action,
            });
        }
        is_new
    }
}
