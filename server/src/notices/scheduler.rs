//! The job that fires due timers and stores their notices. Any number of servers can run it.

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::wire::UserId;
use daybit_shared::{Day, Event, EventDetails, Revision, RulesEngine, Timestamp, TrackId};
use prometheus::IntCounterVec;

use super::moment_for_notices;
use super::rows::{DueTimer, FiredTimer, fire_timers, first_due_time};
use super::schedule::{Schedule, before_move_at};
use crate::db::Sql;
use crate::ledger::EventId;
use crate::records::next_revision;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::zones::Moment;

const TIMERS_PER_ROUND: u32 = 128;
const IDLE_PAUSE: Duration = Duration::from_millis(200);

/// Storing a freeze sets a new timer. This retry is for a server that stops before storing it.
const SETTLE_AGAIN_SECONDS: i64 = 60;

/// If the last notice was for a day further ahead than this, a wrong clock sent it. It then does
/// not suppress new notices.
const MOST_DAYS_SENT_AHEAD: i64 = 7;

/// Stores users' due freezes. This is a trait because the writer imports this module to set timers,
/// so this module cannot import the writer.
pub(crate) trait FreezeWriter: Send + Sync + 'static {
    fn store_freezes(
        &self,
        due: &[(UserId, DueFreezes)],
    ) -> impl Future<Output = Result<()>> + Send;
}

pub(crate) struct Scheduler<W> {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) writer: W,
    pub(crate) sent: IntCounterVec,
}

/// A track whose freezes are to be stored, up to and including a day.
#[derive(Clone, Copy)]
pub(crate) struct DueFreezes {
    pub(crate) track: TrackId,
    pub(crate) through: Day,
}

impl<W: FreezeWriter> Job for Scheduler<W> {
    const NAME: &'static str = "notices";

    async fn round(&self) -> Result<Duration> {
        let Some(moment) = moment_for_notices(&self.context) else {
            return Ok(IDLE_PAUSE);
        };
        let now = Timestamp::from(moment.now);
        if first_due_time(&self.sql)
            .await?
            .is_none_or(|first| first > now)
        {
            return Ok(IDLE_PAUSE);
        }
        // Refresh the rules, because another server may just have declared today a day off.
        self.context.rules.refresh().await?;

        let mut due_freezes = Vec::new();
        let fire = |timer: &DueTimer| self.fire(timer, moment, &mut due_freezes);
        let book = self.context.book();
        let fired = fire_timers(&self.sql, &book, now, TIMERS_PER_ROUND, fire).await?;
        for event in fired.iter().flat_map(|fired| &fired.events) {
            let name = event.details.event_type().name();
            self.sent.with_label_values(&[name]).inc();
        }
        self.writer.store_freezes(&due_freezes).await?;

        let is_full = fired.len() == TIMERS_PER_ROUND as usize;
        Ok(if is_full { Duration::ZERO } else { IDLE_PAUSE })
    }
}

impl<W> Scheduler<W> {
    fn fire(
        &self,
        timer: &DueTimer,
        moment: Moment,
        due_freezes: &mut Vec<(UserId, DueFreezes)>,
    ) -> FiredTimer {
        let mut fired = FiredTimer {
            events: Vec::new(),
            last_notices: timer.last_notices,
            next: None,
        };
        let book = self.context.book();
        let rules = book
            .track(timer.track)
            .filter(|rules| rules.notices.are_on());
        // An unreadable record is skipped here. `daybit verify` reports it.
        let Some((rules, record)) = rules.zip(timer.record.as_ref()) else {
            return fired;
        };
        let engine = RulesEngine::begin(record.user_in(timer.track), rules, &moment, None);
        let schedule = Schedule {
            engine: &engine,
            moment,
        };
        // The timer may fire before the catch-up job has moved it to a new default clock.
        let first = match book.clock_changed_at().filter(|at| *at >= timer.set_at) {
            Some(changed_at) => timer.due_at.min(before_move_at(changed_at)),
            None => timer.due_at,
        };
        // The timer goes on, so notices resume for a user who is added to the audience again.
        if !timer.is_outside_audience {
            add_losses(&mut fired, timer, first, &schedule);
            add_reminder(&mut fired, timer, first, &schedule);
        }

        let now = schedule.now();
        fired.next = schedule.next_from(now.plus_seconds(1));
        if let Some(through) = schedule.day_to_settle() {
            let again = now.plus_seconds(SETTLE_AGAIN_SECONDS);
            fired.next = Some(fired.next.map_or(again, |next| next.min(again)));
            let track = timer.track;
            due_freezes.push((timer.user.clone(), DueFreezes { track, through }));
        }
        fired
    }
}

fn add_losses(fired: &mut FiredTimer, timer: &DueTimer, first: Timestamp, schedule: &Schedule<'_>) {
    let due_times = first..=schedule.now();
    let losses: Vec<_> = schedule.losses().collect();
    for loss in losses.iter().rev() {
        let lost = loss.notice;
        if due_times.contains(&loss.due_at) && is_unsent(lost.missed, fired.last_notices.lost) {
            fired.last_notices.lost = Some(lost.missed);
            let details = EventDetails::StreakLost {
                day: lost.missed,
                streak_length: lost.length,
            };
            fired.events.push(notice(details, timer, schedule.moment));
        }
    }
}

fn add_reminder(
    fired: &mut FiredTimer,
    timer: &DueTimer,
    first: Timestamp,
    schedule: &Schedule<'_>,
) {
    let due_times = first..=schedule.now();
    let today = schedule.engine.today();
    if let Some(reminder) = schedule.reminder()
        && due_times.contains(&reminder.due_at)
        && is_unsent(today, fired.last_notices.reminded)
    {
        fired.last_notices.reminded = Some(today);
        let details = EventDetails::ReminderDue {
            day: today,
            streak_length: reminder.notice.streak_length,
            at_risk: reminder.notice.at_risk,
            expires_at: schedule.end_of(today),
        };
        fired.events.push(notice(details, timer, schedule.moment));
    }
}

fn is_unsent(day: Day, last_sent: Option<Day>) -> bool {
    last_sent
        .is_none_or(|last_sent| !(0..=MOST_DAYS_SENT_AHEAD).contains(&last_sent.days_since(day)))
}

fn notice(details: EventDetails, timer: &DueTimer, moment: Moment) -> Event {
    let id = EventId::new(next_revision(Revision::default())).to_string();
    Event {
        track: Some(timer.track),
        ..Event::new(id, &timer.user, moment.now, details)
    }
}
