//! Follows a user's ledger, to find the writes that one undo is about.
//!
//! Take a day with a goal of 50, and activities of 20, 40 and 5. The second one checked it.
//!
//! | What is named | What is undone |
//! |---|---|
//! | The day, or its check-in | The check-in and all three activities |
//! | The activity of 5 | Only that |
//! | The activity of 20 or of 40 | That, and the check-in that the sum no longer earns |

use std::collections::HashSet;

use chrono::{DateTime, Utc};

use super::freeze::FreezeTrail;
use crate::{Day, Event, EventDetails, Status, StreakAfter, TrackId, UndoneWrite};

/// Give it the user's events, oldest first. It needs none from before its day, or before its write.
#[derive(Clone, Debug, Default)]
pub struct UndoTrail {
    track: TrackId,
    /// The day that was named, or that the named write checked or added to.
    day: Option<Day>,
    /// The id of the event that was named.
    named: Option<String>,
    /// The named write and those of `day`, oldest first.
    writes: Vec<Write>,
    /// The ids of the writes that are undone, or that were activities and have been cleared.
    gone: HashSet<String>,
    /// How many of the day's writes are undone.
    undone: usize,
    /// The sum of the day's activities.
    amount: u32,
    /// Whether a correction or an import has checked the day.
    is_checked_by_operator: bool,
    freeze: FreezeTrail,
    /// The latest event, if it could have made the day reach its goal.
    towards_goal: Option<Request>,
}

#[derive(Clone, Debug)]
struct Write {
    event: Event,
    /// For a check-in that came from reaching the goal, the day's sum at the time.
    amount_reached: Option<u32>,
    /// Whether a correction has since unchecked the day.
    is_corrected: bool,
}

/// What the events of one request have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Request {
    at: DateTime<Utc>,
    after: Option<StreakAfter>,
}

impl UndoTrail {
    /// For a day's check-in or make-up, with its activities.
    pub fn of_day(track: TrackId, day: Day) -> Self {
        Self {
            track,
            day: Some(day),
            ..Self::default()
        }
    }

    pub fn of_event(event: &Event) -> Self {
        Self {
            track: event.track.unwrap_or_default(),
            day: event.details.day().filter(|_| is_of_one_day(event)),
            named: Some(event.id.clone()),
            ..Self::default()
        }
    }

    pub fn track(&self) -> TrackId {
        self.track
    }

    pub fn day(&self) -> Option<Day> {
        self.day
    }

    /// False if there has never been such a write.
    pub fn has_met_write(&self) -> bool {
        !self.writes.is_empty()
    }

    pub fn add(&mut self, event: &Event) {
        if let EventDetails::Merged { .. } = event.details {
            // A correction may have been the other user's, and a checked day wins a merge.
            self.writes
                .iter_mut()
                .for_each(|write| write.is_corrected = false);
        }
        if event.track.unwrap_or_default() != self.track {
            return;
        }
        let is_of_day = self.day.is_some() && event.details.day() == self.day;
        let is_by_goal = self.is_caused_by_previous(event);
        if (is_of_day && is_of_one_day(event)) || self.named.as_ref() == Some(&event.id) {
            self.amount = self
                .amount
                .saturating_add(activity_amount(event).unwrap_or(0));
            self.writes.push(Write {
                event: event.clone(),
                amount_reached: is_by_goal.then_some(self.amount),
                is_corrected: false,
            });
        }
        if let EventDetails::Undone { undoes, write } = &event.details {
            self.gone.insert(undoes.clone());
            self.undone += usize::from(is_of_day);
            if let (true, UndoneWrite::Activity { amount, .. }) = (is_of_day, write) {
                self.amount = self.amount.saturating_sub(*amount);
            }
        }
        if let Some(day) = self.day {
            self.note_operator(day, event);
            self.freeze.add(day, event);
        }
    }

    /// Whether the event is of the same request as an activity, or a new goal, just before it.
    fn is_caused_by_previous(&mut self, event: &Event) -> bool {
        let request = Request {
            at: event.at,
            after: event.after,
        };
        let may_reach_goal = matches!(
            event.details,
            EventDetails::ActivityAdded { .. } | EventDetails::PreferencesSet { .. }
        );
        let previous = self.towards_goal;
        self.towards_goal = may_reach_goal.then_some(request);
        previous == Some(request)
    }

    fn note_operator(&mut self, day: Day, event: &Event) {
        let (EventDetails::Corrected { days, status, .. }
        | EventDetails::Imported { days, status }
        | EventDetails::ImportUndone { days, status }) = &event.details
        else {
            return;
        };
        if !days.contains(&day) {
            return;
        }
        self.is_checked_by_operator = status.is_checked();
        if let EventDetails::Corrected { .. } = event.details {
            self.note_correction(*status);
        }
    }

    fn note_correction(&mut self, status: Status) {
        for write in &mut self.writes {
            write.is_corrected |= !status.is_checked();
            if status == Status::Missed && !checks_its_day(&write.event) {
                self.gone.insert(write.event.id.clone());
            }
        }
        if status == Status::Missed {
            self.amount = 0;
        }
    }

    fn live_writes(&self) -> impl DoubleEndedIterator<Item = &Write> {
        let all = self.writes.iter();
        all.filter(|write| !self.gone.contains(&write.event.id))
    }

    /// The writes that keep the day checked. After a merge there can be two.
    fn check_ins(&self) -> impl Iterator<Item = &Write> {
        let stands = |write: &&Write| checks_its_day(&write.event) && !write.is_corrected;
        self.live_writes().filter(stands)
    }

    /// The writes to undo, latest first. The day's only check-in takes the activities along.
    pub(super) fn targets(&self) -> Vec<&Event> {
        let all = self.live_writes().rev().map(|write| &write.event);
        let Some(id) = &self.named else {
            return all.collect();
        };
        let takes_activities = self.check_ins().map(|write| &write.event.id).eq([id]);
        let is_target =
            |event: &&Event| event.id == *id || (takes_activities && !checks_its_day(event));
        all.filter(is_target).collect()
    }

    /// Whether nothing keeps the day checked once these writes are undone, although one did.
    pub(super) fn is_unchecked_by(&self, undone: &[&Event]) -> bool {
        let is_undone = |write: &Write| undone.iter().any(|event| event.id == write.event.id);
        let has_check_in = self.check_ins().next().is_some();
        has_check_in && self.check_ins().all(is_undone) && !self.is_checked_by_operator
    }

    /// The check-ins that came from a higher sum than this one.
    pub(super) fn check_ins_by_more_than(&self, amount: u32) -> Vec<&Event> {
        let higher = self
            .check_ins()
            .filter(|write| write.amount_reached > Some(amount));
        higher.map(|write| &write.event).collect()
    }

    pub(super) fn freeze(&self) -> &FreezeTrail {
        &self.freeze
    }

    pub(super) fn writes_undone(&self) -> usize {
        self.undone
    }
}

fn checks_its_day(event: &Event) -> bool {
    matches!(
        event.details,
        EventDetails::Checked { .. } | EventDetails::MadeUp { .. }
    )
}

fn activity_amount(event: &Event) -> Option<u32> {
    match event.details {
        EventDetails::ActivityAdded { amount, .. } => Some(amount),
        _ => None,
    }
}

fn is_of_one_day(event: &Event) -> bool {
    checks_its_day(event) || activity_amount(event).is_some()
}
