//! Computes when one user's notices fall due in one track.

use std::collections::BTreeSet;

use daybit_shared::{
    Day, EventDetails, LocalClock, Reminder, RulesEngine, StreakBreak, Timestamp, TrackId,
};

use super::timer::Timer;
use crate::records::Record;
use crate::rules::RulesSnapshot;
use crate::zones::Moment;

const DAY_SECONDS: i64 = 86_400;
const MOST_OVERDUE_SECONDS: i64 = DAY_SECONDS;

/// The wait for a user who has no zone yet. Their first zone can reopen a day that has ended in the
/// default zone.
const FIRST_ZONE_WAIT_SECONDS: i64 = 2 * DAY_SECONDS;

pub(crate) struct Schedule<'a> {
    pub(crate) engine: &'a RulesEngine<'a>,
    pub(crate) moment: Moment,
}

/// A notice and its due time. The notice is true of the user as the rules engine has them now.
pub(crate) struct Due<T> {
    pub(crate) due_at: Timestamp,
    pub(crate) notice: T,
}

/// Returns new timers for the tracks that a write affects and that have notices. `old` is `None`
/// for a new user.
pub(crate) fn timers_after_write(
    snapshot: &RulesSnapshot,
    old: Option<&Record>,
    new: &Record,
    written: &[TrackId],
) -> Vec<Timer> {
    if snapshot.book.notice_changes == 0 {
        return Vec::new();
    }
    let moment = snapshot.moment;
    let clock_of = |record: &Record| (record.settings.zone.clone(), record.settings.day_start);
    let has_moved = old.is_some_and(|old| clock_of(old) != clock_of(new));
    let now = moment.now.into();
    let first = if has_moved { before_move_at(now) } else { now };
    let mut tracks = BTreeSet::from_iter(written.iter().copied().chain([TrackId::DEFAULT]));
    if old.is_none_or(|old| old.settings != new.settings) {
        tracks.extend(new.track_ids());
    }
    tracks.retain(|track| {
        snapshot
            .book
            .track(*track)
            .is_some_and(|rules| rules.notices.are_on())
    });
    let engines = tracks
        .into_iter()
        .filter_map(|track| snapshot.engine(new, track));
    engines
        .filter_map(|engine| {
            Schedule {
                engine: &engine,
                moment,
            }
            .timer_from(first)
        })
        .collect()
}

/// The time from which notices count as due, when a user's clock moves at `at`. A new zone or day
/// start can move a notice that was still to come into the past.
pub(super) fn before_move_at(at: Timestamp) -> Timestamp {
    at.plus_seconds(-DAY_SECONDS)
}

impl Schedule<'_> {
    /// Returns a timer for whatever is due at `first` or later, or `None` if the track has no
    /// notices.
    pub(crate) fn timer_from(&self, first: Timestamp) -> Option<Timer> {
        let rules = self.engine.rules();
        rules.notices.are_on().then(|| {
            // A freeze that was due before `first` still has to be stored, unlike a past notice.
            let freezes = self
                .unstored_freezes()
                .map(|freeze| freeze.due_at.max(first));
            Timer {
                track: rules.track,
                set_at: self.now(),
                due_at: self.next_from(first).into_iter().chain(freezes).min(),
            }
        })
    }

    /// Returns the earliest time from `first` on at which there may be a notice to send or a freeze
    /// to store.
    pub(crate) fn next_from(&self, first: Timestamp) -> Option<Timestamp> {
        let today = self.reminder().map(|reminder| reminder.due_at);
        let losses = self.losses().map(|loss| loss.due_at);
        let freezes = self.unstored_freezes().map(|freeze| freeze.due_at);
        let ahead = [today, self.tomorrows_reminder(), self.next_end_at_stake()];
        let times = ahead.into_iter().flatten().chain(losses).chain(freezes);
        times.filter(|time| *time >= first).min()
    }

    /// Returns today's reminder, if the user needs one.
    pub(crate) fn reminder(&self) -> Option<Due<Reminder>> {
        let time = self.engine.reminder_time()?;
        Some(Due {
            notice: self.engine.reminder()?,
            due_at: self.moment.time_on(self.engine.today(), time, self.clock()),
        })
    }

    /// Returns the lost streaks, latest first. Those that are more than a day overdue are left out.
    pub(crate) fn losses(&self) -> impl Iterator<Item = Due<StreakBreak>> {
        let rules = self.engine.rules();
        let wait = self
            .first_zone_wait()
            .max(i64::from(rules.lost_after_minutes()) * 60);
        let earliest = self.now().plus_seconds(-MOST_OVERDUE_SECONDS);
        let lost = rules
            .notices
            .streak_lost
            .then(|| self.engine.lost_streaks());
        let losses = lost.into_iter().flatten().map(move |lost| Due {
            due_at: self.end_of(lost.missed).plus_seconds(wait),
            notice: lost,
        });
        losses.take_while(move |loss| loss.due_at >= earliest)
    }

    /// Returns the last day whose freeze is due but not stored yet.
    pub(crate) fn day_to_settle(&self) -> Option<Day> {
        let due = self
            .unstored_freezes()
            .filter(|freeze| freeze.due_at <= self.now());
        due.map(|freeze| freeze.notice).max()
    }

    /// Returns the instant at which `day` ends, which is the first instant of the next day.
    pub(crate) fn end_of(&self, day: Day) -> Timestamp {
        self.moment.start_of(day.plus(1), self.clock())
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.moment.now.into()
    }

    /// Returns the freezes that are not stored yet, each as the last day that it covers.
    fn unstored_freezes(&self) -> impl Iterator<Item = Due<Day>> {
        self.engine.changes().iter().filter_map(|change| {
            let EventDetails::Frozen { days, .. } = &change.details else {
                return None;
            };
            let day = self.engine.user().history.period_of(*days.last()?).to;
            Some(Due {
                due_at: self.end_of(day).plus_seconds(self.first_zone_wait()),
                notice: day,
            })
        })
    }

    /// Returns the time of tomorrow's reminder. Whether the user needs it is decided when the timer
    /// fires.
    fn tomorrows_reminder(&self) -> Option<Timestamp> {
        let time = self.engine.reminder_time()?;
        let tomorrow = self.engine.today().next()?;
        let is_possible = self.engine.may_remind_on(tomorrow);
        is_possible.then(|| self.moment.time_on(tomorrow, time, self.clock()))
    }

    fn next_end_at_stake(&self) -> Option<Timestamp> {
        let has_freezes = self.engine.user().account.balances.freezes > 0;
        if !has_freezes && !self.engine.rules().notices.streak_lost {
            return None;
        }
        let day = self.engine.next_day_at_stake()?;
        Some(self.end_of(day))
    }

    fn first_zone_wait(&self) -> i64 {
        if self.engine.takes_first_zone() {
            FIRST_ZONE_WAIT_SECONDS
        } else {
            0
        }
    }

    fn clock(&self) -> LocalClock<'_> {
        self.engine
            .user()
            .account
            .settings
            .clock(self.engine.rules())
    }
}
