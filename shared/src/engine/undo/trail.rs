//! Follows a user's ledger, to find the writes that one undo is about.

use chrono::{DateTime, Utc};

use crate::{Day, Event, EventDetails, Status, StreakAfter, TrackId, UndoneWrite};

/// Give it the user's events, oldest first. It needs none from before its day, or before its write.
#[derive(Clone, Debug)]
pub struct UndoTrail {
    track: TrackId,
    /// The day that was named, or that the named write checked or added to.
    day: Option<Day>,
    /// The id of the event that was named.
    named: Option<String>,
    /// The named write and those of `day`, oldest first, unless they have been undone.
    writes: Vec<Write>,
    has_met_write: bool,
    /// What froze the day before it was checked.
    freeze: Option<Freeze>,
    /// The latest event, if it could have made the day reach its goal.
    towards_goal: Option<Request>,
    undos: u32,
}

#[derive(Clone, Debug)]
struct Write {
    event: Event,
    /// Whether it is a check-in that came from reaching the goal.
    is_by_goal: bool,
    /// Whether a correction has since unchecked the day.
    is_corrected: bool,
}

#[derive(Clone, Debug)]
struct Freeze {
    event: String,
    is_free: bool,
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
        Self::new(track, Some(day), None)
    }

    pub fn of_event(event: &Event) -> Self {
        let day = event.details.day().filter(|_| is_of_one_day(event));
        Self::new(event.track.unwrap_or_default(), day, Some(event.id.clone()))
    }

    fn new(track: TrackId, day: Option<Day>, named: Option<String>) -> Self {
        Self {
            track,
            day,
            named,
            writes: Vec::new(),
            has_met_write: false,
            freeze: None,
            towards_goal: None,
            undos: 0,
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
        self.has_met_write
    }

    pub fn add(&mut self, event: &Event) {
        if event.track.unwrap_or_default() != self.track {
            return;
        }
        let request = Request {
            at: event.at,
            after: event.after,
        };
        let is_by_goal = self.towards_goal.take() == Some(request);
        let is_of_day = self.day.is_some() && event.details.day() == self.day;
        if (is_of_day && is_of_one_day(event)) || self.named.as_ref() == Some(&event.id) {
            self.has_met_write = true;
            let event = event.clone();
            self.writes.push(Write {
                event,
                is_by_goal,
                is_corrected: false,
            });
        }
        match &event.details {
            EventDetails::ActivityAdded { .. } | EventDetails::PreferencesSet { .. } => {
                self.towards_goal = Some(request);
            }
            EventDetails::Undone { undoes, write } => {
                self.writes.retain(|write| write.event.id != *undoes);
                self.freeze.take_if(|freeze| freeze.event == *undoes);
                self.undos += u32::from(is_of_day && matches!(write, UndoneWrite::CheckIn { .. }));
            }
            EventDetails::Corrected { status, .. } if is_of_day => self.note_correction(*status),
            _ => {}
        }
        if !matches!(event.details, EventDetails::Undone { .. }) {
            self.note_freeze(event);
        }
    }

    fn note_correction(&mut self, status: Status) {
        if status == Status::Missed {
            // The correction has cleared the day's activities, so nothing is left of them to undo.
            self.writes
                .retain(|write| activity_amount(&write.event).is_none());
        }
        for write in &mut self.writes {
            write.is_corrected |= !status.is_checked();
        }
    }

    fn note_freeze(&mut self, event: &Event) {
        let statuses = event.details.statuses().into_iter();
        for (_, status) in statuses.filter(|(day, _)| Some(*day) == self.day) {
            if status == Status::Frozen {
                self.freeze = Some(Freeze {
                    event: event.id.clone(),
                    is_free: event.amounts.freezes >= 0,
                });
            } else if !status.is_checked() {
                self.freeze = None;
            }
        }
    }

    /// The writes to undo, latest first. A check-in that unchecks its day takes the activities along.
    pub(super) fn targets(&self) -> Vec<&Event> {
        let all = self.writes.iter().rev().map(|write| &write.event);
        let Some(id) = &self.named else {
            return all.collect();
        };
        let takes_activities = self.check_ins().map(|write| &write.event.id).eq([id]);
        let is_target =
            |event: &&Event| event.id == *id || (takes_activities && !checks_its_day(event));
        all.filter(is_target).collect()
    }

    /// The writes that keep the day checked. After a merge there can be two.
    fn check_ins(&self) -> impl Iterator<Item = &Write> {
        let stands = |write: &&Write| checks_its_day(&write.event) && !write.is_corrected;
        self.writes.iter().filter(stands)
    }

    /// Whether the day has no check-in left once these writes are undone, although it had one.
    pub(super) fn is_unchecked_by(&self, undone: &[&Event]) -> bool {
        let is_undone = |write: &Write| undone.iter().any(|event| event.id == write.event.id);
        self.check_ins().next().is_some() && self.check_ins().all(is_undone)
    }

    pub(super) fn check_ins_by_goal(&self) -> impl Iterator<Item = &Event> {
        let by_goal = self.check_ins().filter(|write| write.is_by_goal);
        by_goal.map(|write| &write.event)
    }

    /// The sum of the day's activities.
    pub(super) fn amount(&self) -> u32 {
        let amounts = self
            .writes
            .iter()
            .filter_map(|write| activity_amount(&write.event));
        amounts.fold(0, u32::saturating_add)
    }

    /// `None` unless the day was frozen before it was checked. Then whether that cost no freeze.
    pub(super) fn was_frozen_free(&self) -> Option<bool> {
        self.freeze.as_ref().map(|freeze| freeze.is_free)
    }

    /// How often the day's check-in has been undone.
    pub(super) fn undos(&self) -> u32 {
        self.undos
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
