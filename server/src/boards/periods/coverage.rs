//! Which periods have scores, and which of those still lack some users'.
//!
//! When periods are added, a *pass* recounts all users. Until it ends, the new periods cannot be read.

use std::collections::{BTreeMap, BTreeSet};

use daybit_shared::wire::Period;
use daybit_shared::{Day, DayRange, Rules, TrackId, Weekday};
use serde::{Deserialize, Serialize};

use crate::db::UserNumber;
use crate::records::Record;
use crate::rules::Rulebook;

/// It is stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::boards) struct Coverage {
    /// The periods that end on this day or later are scored. `None` in a new or upgraded database.
    kept_from: Option<Day>,
    /// The first day of the weeks by which each track is scored.
    week_starts: BTreeMap<TrackId, Weekday>,
    pass: Option<Pass>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Pass {
    /// The pass goes from the newest user to the oldest. This is the number of the next.
    next_user: i64,
    /// The periods that end on this day or later were whole before it began.
    whole_from: Option<Day>,
    /// The tracks whose weeks were not.
    new_weeks: BTreeSet<TrackId>,
}

impl Coverage {
    pub(in crate::boards) fn kept_from(&self) -> Option<Day> {
        self.kept_from
    }

    /// Whether this period of the track has every user's score.
    pub(in crate::boards) fn is_whole(
        &self,
        period: Period,
        days: DayRange,
        rules: &Rules,
    ) -> bool {
        let track = rules.track;
        let is_rescored = self
            .pass
            .as_ref()
            .is_some_and(|pass| pass.new_weeks.contains(&track));
        let scored_by = self.week_starts.get(&track);
        let has_weeks = !is_rescored && scored_by.is_none_or(|start| *start == rules.week_start);
        let is_covered = self.whole_from().is_some_and(|first| first <= days.to);
        is_covered && (period != Period::Week || has_weeks)
    }

    fn whole_from(&self) -> Option<Day> {
        self.pass
            .as_ref()
            .map_or(self.kept_from, |pass| pass.whole_from)
    }

    /// The periods in which a day is scored.
    pub(super) fn periods_of(
        &self,
        track: TrackId,
        day: Day,
    ) -> impl Iterator<Item = (Period, DayRange)> {
        let week_start = self.week_starts.get(&track).copied().unwrap_or_default();
        let kept_from = self.kept_from.unwrap_or(Day::LAST);
        let periods = Period::ALL.map(|period| (period, period.holding(day, week_start)));
        periods
            .into_iter()
            .filter(move |(_, days)| days.to >= kept_from)
    }

    /// All days that are in a scored period. A month or a week can begin before `kept_from`.
    pub(super) fn scored_days(&self) -> DayRange {
        let kept_from = self.kept_from.unwrap_or(Day::LAST);
        DayRange {
            from: kept_from.month().first_day().min(kept_from.plus(-6)),
            to: Day::LAST,
        }
    }

    /// Notes the weeks of those of the user's tracks that have not been scored before.
    pub(super) fn add_tracks_of(&mut self, record: &Record, book: &Rulebook) {
        for (&track, _) in record.tracks.iter() {
            let in_rules = || book.rules_or_defaults(track).week_start;
            self.week_starts.entry(track).or_insert_with(in_rules);
        }
    }

    /// The tracks whose `week_start` has changed since they were scored.
    pub(in crate::boards) fn tracks_with_new_weeks(&self, book: &Rulebook) -> BTreeSet<TrackId> {
        let tracks = self.week_starts.iter();
        let changed =
            tracks.filter(|(track, start)| book.rules_or_defaults(**track).week_start != **start);
        changed.map(|(track, _)| *track).collect()
    }

    /// Starts a pass, which takes the place of any that is under way.
    pub(in crate::boards) fn begin_pass(
        &mut self,
        book: &Rulebook,
        earlier_start: Option<Day>,
        last_user: UserNumber,
    ) {
        let whole_from = self.whole_from();
        let mut new_weeks = self.tracks_with_new_weeks(book);
        for &track in &new_weeks {
            self.week_starts
                .insert(track, book.rules_or_defaults(track).week_start);
        }
        if let Some(unfinished) = self.pass.take() {
            new_weeks.extend(unfinished.new_weeks);
        }
        self.kept_from = earlier_start.or(self.kept_from);
        self.pass = Some(Pass {
            next_user: 0,
            whole_from,
            new_weeks,
        });
        self.continue_pass_at(last_user);
    }

    /// `None` unless a pass is under way.
    pub(in crate::boards) fn next_in_pass(&self) -> Option<UserNumber> {
        self.pass.as_ref().map(|pass| UserNumber(pass.next_user))
    }

    /// The pass ends at 0, which is nobody's number.
    pub(super) fn continue_pass_at(&mut self, UserNumber(next_user): UserNumber) {
        let pass = self.pass.take().filter(|_| next_user > 0);
        self.pass = pass.map(|pass| Pass { next_user, ..pass });
    }

    /// Stops scoring the periods that end before this day.
    pub(super) fn drop_before(&mut self, first_day: Day) {
        let raised = |day: Option<Day>| day.map(|day| day.max(first_day));
        self.kept_from = raised(self.kept_from);
        if let Some(pass) = &mut self.pass {
            pass.whole_from = raised(pass.whole_from);
        }
    }
}
