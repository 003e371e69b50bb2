//! What a user's events add up to, to compare with their record.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::{
    Amounts, Day, DayStart, Event, EventDetails, History, HistoryStart, Month, MonthMarks, Status,
    TrackId, UtcOffset, wire::UserId,
};

use super::carried_forward::{CarriedForward, load_carried};
use super::reader::LedgerReader;
use crate::db::Sql;
use crate::records::{Record, UserRow};
use crate::support::store_error::StoreResult;

/// It grows with the months that the events are about, and not with the events.
pub(crate) struct Replay {
    carried: CarriedForward,
    /// Of the events alone.
    sum: Amounts,
    months: BTreeMap<(TrackId, Month), MonthMarks>,
    /// The days that an event set to missed, which leave no mark.
    missed: BTreeSet<(TrackId, Day)>,
}

impl Replay {
    /// Of the events that led to this record.
    pub(crate) async fn of(sql: &Sql, row: &UserRow, record: &Record) -> StoreResult<Self> {
        let mut replay = Self {
            carried: sql
                .read(async |db| load_carried(db, &row.user).await)
                .await?,
            sum: Amounts::default(),
            months: BTreeMap::new(),
            missed: BTreeSet::new(),
        };
        let mut ledger = LedgerReader::new(row.number, record.revision);
        while !ledger.is_finished() {
            for event in sql.read(async |db| ledger.next_part(db).await).await? {
                replay.apply(&event.into());
            }
        }
        Ok(replay)
    }

    fn apply(&mut self, event: &Event) {
        self.sum.add(&event.amounts);
        if let EventDetails::Merged { from } = &event.details
            && !from.starts_with(UserId::GUEST_PREFIX)
        {
            // Two ledgers are mixed up to here, and a day's last event need not be the one that won.
            let utc_day = DayStart::default().day_at(event.at.into(), UtcOffset::UTC);
            let last_day = utc_day.latest_elsewhere();
            self.carried.explained_from = self.carried.explained_from.max(last_day.next());
        }
        let track = event.track.unwrap_or_default();
        for (day, status) in event.details.statuses() {
            let marks = self.months.entry((track, day.month())).or_default();
            // Only the undo of an import takes an excuse away.
            if matches!(event.details, EventDetails::ImportUndone { .. }) {
                marks.excuses.paused.remove(day.offset());
            }
            marks.set(day, status);
            if !status.is_in_run() {
                self.missed.insert((track, day));
            }
        }
    }

    /// Oldest first.
    fn months(&self, track: TrackId) -> impl Iterator<Item = (Month, MonthMarks)> {
        let months = self
            .months
            .range((track, Month::FIRST)..=(track, Month::LAST));
        months.map(|((_, month), marks)| (*month, *marks))
    }

    /// What has to be carried for the events to add up to the record's balances.
    pub(crate) fn lacking(&self, record: &Record) -> Amounts {
        record.all_balances().plus(&self.sum.negated())
    }

    /// What differs, in words.
    pub(crate) fn compare_balances(&self, record: &Record) -> Option<String> {
        let replayed = self.sum.plus(&self.carried.amounts);
        let recorded = record.all_balances();
        (replayed != recorded)
            .then(|| format!("the ledger adds up to {replayed:?}, but the record has {recorded:?}"))
    }

    /// Events from before `first_kept` may have been dropped.
    pub(crate) fn compare_days(
        &self,
        record: &Record,
        track: TrackId,
        first_kept: Month,
    ) -> Option<String> {
        let whole = &record.tracks.get(&track)?.history;
        let first_complete = self.first_complete_day(whole, first_kept);
        let first_explained = self.carried.explained_from.unwrap_or(Day::FIRST);
        let recorded_months = whole.months().iter().map(|(month, _)| *month);
        let months = recorded_months.chain(self.months(track).map(|(month, _)| month));
        let days = months
            .filter(|month| whole.is_open(*month))
            .flat_map(Month::days);
        for day in days.filter(|day| *day >= first_explained) {
            let marks = self
                .months
                .get(&(track, day.month()))
                .copied()
                .unwrap_or_default();
            let replayed = marks.status_once_past(day);
            let recorded = whole.marks(day.month()).status_once_past(day);
            // A day is excused with no event, unless that changes a balance.
            if recorded == Status::Excused && !replayed.is_checked() {
                continue;
            }
            let is_told = replayed.is_in_run() || self.missed.contains(&(track, day));
            if recorded != replayed && (is_told || day >= first_complete) {
                return Some(format!(
                    "{day} is {}, but the ledger says {}",
                    recorded.name(),
                    replayed.name()
                ));
            }
        }
        None
    }

    /// No day is marked before it comes, so days from this one on still have all their events.
    fn first_complete_day(&self, whole: &History, first_kept: Month) -> Day {
        let mut month = first_kept.max(whole.summary().until);
        if !self.carried.amounts.is_zero()
            && let HistoryStart::In(earliest) = HistoryStart::of(whole)
        {
            month = month.max(earliest);
        }
        if month == Month::FIRST {
            return Day::FIRST;
        }
        // Events are dropped by their time in UTC, which a user's day may be ahead of.
        month.first_day().latest_elsewhere()
    }
}
