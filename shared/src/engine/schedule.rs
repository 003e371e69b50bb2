//! Which days need no check-in.
//!
//! The rules give these excuses for any month. They are stored only for months that a run can
//! reach, so a long absence adds nothing to the user's record.

use serde::{Deserialize, Serialize};

use super::RulesEngine;
use crate::{Day, DaySet, DaysOff, Excuses, Month, MonthMarks, RestDays, Rules, Status, Timestamp};

/// The rest days and the end that an earlier version of the rules had, and the user's day on which
/// that version was replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastSchedule {
    /// The first day that had not ended when the rules changed.
    pub(super) until: Day,
    pub(super) ends: Option<Day>,
    rest_days: RestDays,
}

impl PastSchedule {
    /// Oldest first.
    pub(super) fn all(rules: &Rules, day_of: impl Fn(Timestamp) -> Day) -> Vec<Self> {
        let calendars = rules.past_calendars.iter();
        calendars
            .map(|past| Self {
                until: day_of(past.changed_at),
                ends: past.ends,
                rest_days: past.rest_days,
            })
            .collect()
    }

    /// The months in which the change of rules can fall, whatever the user's zone.
    fn months(&self) -> [Month; 2] {
        [
            self.until.earliest_elsewhere().month(),
            self.until.latest_elsewhere().month(),
        ]
    }
}

impl RulesEngine<'_> {
    pub fn status(&self, day: Day) -> Status {
        let month = day.month();
        let stored = self.user.history.stored(month);
        let marks = stored.unwrap_or_else(|| self.with_excuses(month, None));
        marks.status(day, self.today)
    }

    /// The marks of an open month. Unlike the stored ones, they include the excuses of today and
    /// later days.
    pub fn marks(&self, month: Month) -> MonthMarks {
        self.with_excuses(month, self.user.history.stored(month))
    }

    /// [`RulesEngine::marks`] for any month, given what is stored of it.
    pub fn with_excuses(&self, month: Month, stored: Option<MonthMarks>) -> MonthMarks {
        if !self.has_schedule() {
            return stored.unwrap_or_default();
        }
        let decided = stored.map_or(DaySet::EMPTY, |_| DaySet::before(self.today, month));
        let mut marks = stored.unwrap_or_default();
        marks.excuses = marks.excuses.union(self.planned(month).without(decided));
        marks
    }

    /// False if the track and the user have never had a reason to excuse a day.
    pub(super) fn has_schedule(&self) -> bool {
        let had_rest_days = self.past.iter().any(|past| !past.rest_days.is_empty());
        let has_pauses = !self.user.account.pauses.all().is_empty();
        let has_days_off = self.user.account.days_off_seen.is_some();
        had_rest_days || has_pauses || has_days_off || !self.rules.rest_days.is_empty()
    }

    pub(super) fn planned(&self, month: Month) -> Excuses {
        Excuses {
            rest: self.rest_days_in(month),
            paused: self.user.account.pauses.in_month(month),
            off: self.days_off_in(month),
        }
    }

    /// This track's days off that have been applied to the user, oldest first.
    pub fn days_off(&self) -> impl DoubleEndedIterator<Item = &DaysOff> {
        let seen = self.user.account.days_off_seen;
        let all = self.days_off.iter();
        all.filter(move |days| Some(days.id) <= seen && days.applies_to(self.rules.track))
    }

    pub(super) fn days_off_in(&self, month: Month) -> DaySet {
        let whole = month.range();
        let inside = self.days_off().filter_map(|off| off.days.overlap(whole));
        let sets = inside.map(|days| DaySet::of_range(days, month));
        sets.fold(DaySet::EMPTY, DaySet::union)
    }

    fn rest_days_in(&self, month: Month) -> DaySet {
        let mut rest = self.rules.rest_days.in_month(month);
        for past in self.past.iter().rev() {
            let theirs = DaySet::before(past.until.min(self.today), month);
            let rested = past.rest_days.in_month(month).intersection(theirs);
            rest = rest.without(theirs).union(rested);
        }
        rest
    }

    /// Stores the month's excuses if it is new to the history.
    pub(super) fn store_month(&mut self, month: Month) {
        let history = &self.user.history;
        if history.is_open(month) && history.stored(month).is_none() {
            self.user.history.marks_mut(month).excuses = self.settled_excuses(month);
        }
    }

    /// Call it before a day of the month changes. It also stores the later months that a run from
    /// that day could reach.
    pub(super) fn prepare_month(&mut self, first: Month) {
        self.store_month(first);
        if first >= self.user.account.last_today.month() || !self.has_schedule() {
            return;
        }
        let mut position = 0;
        while let Some(&(month, marks)) = self.user.history.months().get(position) {
            let is_reached = month == first || (month > first && may_carry_a_run(month, marks));
            let next = month.plus(1);
            if is_reached && !self.settled_excuses(next).all().is_empty() {
                self.store_month(next);
            }
            position += 1;
        }
    }

    /// Stores the excuses of the months in which the rules changed. Under a new zone or day start
    /// those changes would fall on other days, and past days must keep their status. `wall_day` is
    /// today by the new clock.
    pub(super) fn pin_past_schedules(&mut self, wall_day: Day) {
        if !self.user.history.has_days() {
            return;
        }
        let mut months: Vec<Month> = self.past.iter().flat_map(PastSchedule::months).collect();
        let first_stored = self.user.history.months().first().map(|(month, _)| *month);
        let has_archive = self.user.history.summary().total > 0;
        let is_since_first = |month: Month| has_archive || Some(month) >= first_stored;
        months.retain(|month| *month <= self.today.month() && is_since_first(*month));
        // The days up to today have ended for this user, and a change may yet fall among them.
        months.extend(wall_day.until(self.today).map(Day::month));
        for month in months {
            self.store_month(month);
        }
    }

    fn settled_excuses(&self, month: Month) -> Excuses {
        let settled = DaySet::before(self.user.account.last_today, month);
        self.planned(month).among(settled)
    }

    /// Whether the month's excuses have to be stored as its days end.
    pub(super) fn needs_stored(&self, month: Month) -> bool {
        let history = &self.user.history;
        // Where a change fell depends on the user's zone, which may change later.
        let holds_a_change = |past: &PastSchedule| past.months().contains(&month);
        // A pause is forgotten some time after it is over.
        let holds_a_pause = !self.user.account.pauses.in_month(month).is_empty();
        holds_a_pause
            || history.streak_as_of(month.first_day().plus(-1)) > 0
            || (history.has_days() && self.past.iter().any(holds_a_change))
    }
}

/// Rest days alone carry no run through a month, unless they changed in it.
fn may_carry_a_run(month: Month, marks: MonthMarks) -> bool {
    marks.covered() != marks.excuses.rest
        || !marks.marked().is_empty()
        || marks.covered() == DaySet::whole(month)
}
