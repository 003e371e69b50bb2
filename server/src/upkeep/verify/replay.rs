//! What a user's events add up to, to compare with their record.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Day, History, Month, Status, wire::Event};

use super::Finding;
use crate::store::Record;

/// It grows with the days that the events are about, and not with the events.
pub(super) struct Replay {
    has_forgotten_events: bool,
    balances: Amounts,
    days: BTreeMap<Day, Status>,
}

impl Replay {
    /// `carried` is the sum of the events that the retention limit dropped.
    pub(super) fn after_forgotten(carried: Amounts) -> Self {
        Self {
            has_forgotten_events: carried != Amounts::default(),
            balances: carried,
            days: BTreeMap::new(),
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        self.balances = self.balances.plus(event.amounts());
        if let (Some(day), Some(status)) = (event.day, event.status) {
            self.days.insert(day, status);
        }
        for day in &event.days {
            self.days.insert(*day, Status::Checked);
        }
    }

    /// `whole` is the record's history with its archived months opened. Events from before
    /// `first_kept` may have been dropped.
    pub(super) fn compare(&self, record: &Record, whole: &History, first_kept: Month) -> Finding {
        let replayed = self.balances;
        let recorded = record.user.account.balances;
        if replayed != recorded {
            return Some(format!(
                "the ledger adds up to {replayed:?}, but the record has {recorded:?}"
            ));
        }

        let first_explained = self.first_explained_day(record, first_kept);
        let marked_months = whole.months().iter().flat_map(|(month, _)| month.days());
        let explained_days = marked_months.filter(|day| *day >= first_explained);
        for day in explained_days.chain(self.days.keys().copied()) {
            let recorded = whole.status(day, Day::LAST);
            let replayed = self.days.get(&day).copied().unwrap_or(Status::Missed);
            if whole.is_open(day.month()) && recorded != replayed {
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
    fn first_explained_day(&self, record: &Record, first_kept: Month) -> Day {
        let mut month = first_kept.max(record.forgotten.until);
        if self.has_forgotten_events
            && let Some(earliest) = record.earliest
        {
            month = month.max(earliest);
        }
        if month == Month::FIRST {
            return Day::FIRST;
        }
        // Events are dropped by their time in UTC, which a user's day may be ahead of.
        month.first_day().plus(2)
    }
}
