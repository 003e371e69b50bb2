//! Works out what one user's days and events do to their scores.

use std::collections::BTreeMap;

use daybit_shared::wire::{Earned, Earning, Period};
use daybit_shared::{Day, DayRange, DaySet, Event, EventDetails, Status, TrackId, Weekday};

use super::block::BlockId;
use super::score::{PeriodId, Score};
use crate::boards::progress::Scoring;
use crate::boards::standing::Visibility;
use crate::db::UserNumber;
use crate::records::Record;
use crate::rules::Rulebook;

/// Finds the periods in which a day is scored.
pub(super) struct Calendar<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) scoring: &'a mut Scoring,
}

impl Calendar<'_> {
    fn periods_of(&mut self, track: TrackId, day: Day) -> impl Iterator<Item = (Period, DayRange)> {
        let week_start = self.week_start(track);
        let kept_from = self.scoring.kept_from.unwrap_or(Day::LAST);
        let periods = Period::ALL.map(|period| (period, period.holding(day, week_start)));
        periods
            .into_iter()
            .filter(move |(_, days)| days.to >= kept_from)
    }

    /// A track keeps the weeks by which it was first scored, until all users are recounted.
    fn week_start(&mut self, track: TrackId) -> Weekday {
        let in_rules = || self.book.rules_or_defaults(track).week_start;
        *self
            .scoring
            .week_starts
            .entry(track)
            .or_insert_with(in_rules)
    }
}

/// The changes to one user's scores.
pub(super) struct Edits {
    user: UserNumber,
    edits: BTreeMap<BlockId, Edit>,
    earned: Earned,
}

/// The change to one score. Its days and its amount are read again from the record.
struct Edit {
    period: Period,
    days: DayRange,
    earned: i64,
    loses_order: bool,
    order: Option<u32>,
}

impl Edits {
    pub(super) fn new(user: UserNumber) -> Self {
        Self {
            user,
            edits: BTreeMap::new(),
            earned: Earned::default(),
        }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = BlockId> {
        self.edits.keys().copied()
    }

    /// Has the periods of this day read again from the record.
    pub(super) fn touch(&mut self, calendar: &mut Calendar<'_>, track: TrackId, day: Day) {
        self.change(calendar, track, day, |_| {});
    }

    /// Give it the user's events, oldest first.
    pub(super) fn add(&mut self, calendar: &mut Calendar<'_>, event: &Event) {
        if let Some(Earning { track, day, points }) = self.earned.by(event) {
            self.change(calendar, track, day, |edit| {
                edit.earned = edit.earned.saturating_add(points);
            });
        }
        let track = event.track.unwrap_or_default();
        match event.details {
            EventDetails::Checked { day, order, .. } => self.change(calendar, track, day, |edit| {
                edit.order = earlier(edit.order, order);
            }),
            EventDetails::Undone { .. }
            | EventDetails::Corrected { .. }
            | EventDetails::ImportUndone { .. } => {
                for (day, status) in event.details.statuses() {
                    if status != Status::Checked {
                        self.change(calendar, track, day, Edit::take_order_away);
                    }
                }
            }
            _ => {}
        }
        // These change a day's amount.
        if let EventDetails::ActivityAdded { .. } | EventDetails::Undone { .. } = event.details
            && let Some(day) = event.details.day()
        {
            self.touch(calendar, track, day);
        }
    }

    fn change(
        &mut self,
        calendar: &mut Calendar<'_>,
        track: TrackId,
        day: Day,
        change: impl Fn(&mut Edit),
    ) {
        for (period, days) in calendar.periods_of(track, day) {
            let id = BlockId::of(self.user, PeriodId::of(period, days), track);
            change(self.edits.entry(id).or_insert(Edit {
                period,
                days,
                earned: 0,
                loses_order: false,
                order: None,
            }));
        }
    }

    /// The score in this block after the edits.
    pub(super) fn applied_to(&self, old: Score, id: BlockId, record: &Record) -> Score {
        let Some((edit, track)) = self.edits.get(&id).zip(record.tracks.get(&id.track)) else {
            return old;
        };
        let checked_in = |month| {
            let checked = track.history.marks(month).checked;
            checked
                .intersection(DaySet::of_range(edit.days, month))
                .count()
        };
        let months = edit.days.from.month().through(edit.days.to.month());
        let amounts = track.activity.within(edit.days);
        let kept_order = old.order.filter(|_| !edit.loses_order);
        Score {
            visibility: Visibility::of(&record.settings),
            days: months.map(checked_in).sum(),
            earned: old.earned.saturating_add(edit.earned),
            amount: amounts.map(|entry| i64::from(entry.amount)).sum(),
            order: earlier(kept_order, edit.order).filter(|_| edit.period == Period::Day),
        }
    }
}

impl Edit {
    fn take_order_away(&mut self) {
        self.loses_order = true;
        self.order = None;
    }
}

/// Two merged users may both have checked in on one day.
fn earlier(one: Option<u32>, other: Option<u32>) -> Option<u32> {
    one.into_iter().chain(other).min()
}
