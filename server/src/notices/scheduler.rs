//! The job that turns due alarms into events. Any number of servers take turns at it.

use std::sync::Arc;
use std::time::Duration;

use daybit_shared::wire::{self, UserId};
use daybit_shared::{Day, Revision, RulesEngine, Timestamp, TrackId};
use prometheus::IntCounterVec;

use super::moment_to_go_by;
use super::rows::{DueAlarm, Rung, first_alarm, ring_alarms};
use super::schedule::Timetable;
use crate::db::Sql;
use crate::ledger::Event;
use crate::records::next_revision;
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::zones::Moment;

const ALARMS_PER_ROUND: u32 = 128;
const IDLE_PAUSE: Duration = Duration::from_millis(200);

/// Storing a freeze sets a new alarm. This one is for a server that stops before it has.
const SETTLE_AGAIN_SECONDS: i64 = 60;

/// A day further ahead than this was told of by a wrong clock, and holds no notice back.
const MOST_DAYS_TOLD_AHEAD: i64 = 7;

/// The way to store a user's due freezes. Each write sets alarms, so this module cannot import the
/// writer.
pub(crate) trait FreezeWriter: Send + Sync + 'static {
    fn store_freezes(
        &self,
        due: &[(UserId, DueFreezes)],
    ) -> impl Future<Output = Result<()>> + Send;
}

pub(crate) struct Ringer<W> {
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

impl<W: FreezeWriter> Job for Ringer<W> {
    const NAME: &'static str = "notices";

    async fn round(&self) -> Result<Duration> {
        let Some(moment) = moment_to_go_by(&self.context) else {
            return Ok(IDLE_PAUSE);
        };
        let now = Timestamp::from(moment.now);
        if first_alarm(&self.sql)
            .await?
            .is_none_or(|first| first > now)
        {
            return Ok(IDLE_PAUSE);
        }
        // Another server may just have declared today off.
        self.context.rules.refresh().await?;

        let mut due_freezes = Vec::new();
        let ring = |alarm: &DueAlarm| self.ring(alarm, moment, &mut due_freezes);
        let rung = ring_alarms(&self.sql, now, ALARMS_PER_ROUND, ring).await?;
        for event in rung.iter().flat_map(|rung| &rung.events) {
            self.sent.with_label_values(&[event.kind.name()]).inc();
        }
        self.writer.store_freezes(&due_freezes).await?;

        let is_full = rung.len() == ALARMS_PER_ROUND as usize;
        Ok(if is_full { Duration::ZERO } else { IDLE_PAUSE })
    }
}

impl<W> Ringer<W> {
    fn ring(
        &self,
        alarm: &DueAlarm,
        moment: Moment,
        due_freezes: &mut Vec<(UserId, DueFreezes)>,
    ) -> Rung {
        let mut rung = Rung {
            events: Vec::new(),
            told: alarm.told,
            next: None,
        };
        let book = self.context.book();
        let rules = book
            .track(alarm.track)
            .filter(|rules| rules.notices.are_on());
        // `daybit verify` reports a record that cannot be read.
        let Some((rules, record)) = rules.zip(alarm.record.as_ref()) else {
            return rung;
        };
        let engine = RulesEngine::begin(record.user_in(alarm.track), rules, &moment, None);
        let timetable = Timetable {
            engine: &engine,
            moment,
        };
        add_losses(&mut rung, alarm, &timetable);
        add_reminder(&mut rung, alarm, &timetable);

        let now = timetable.now();
        rung.next = timetable.next_from(now.plus_seconds(1));
        if let Some(through) = timetable.day_to_settle() {
            let again = now.plus_seconds(SETTLE_AGAIN_SECONDS);
            rung.next = Some(rung.next.map_or(again, |next| next.min(again)));
            let track = alarm.track;
            due_freezes.push((alarm.user.clone(), DueFreezes { track, through }));
        }
        rung
    }
}

fn add_losses(rung: &mut Rung, alarm: &DueAlarm, timetable: &Timetable<'_>) {
    let due_times = alarm.due_at..=timetable.now();
    let losses: Vec<_> = timetable.losses().collect();
    for loss in losses.iter().rev() {
        let lost = loss.notice;
        if due_times.contains(&loss.due_at) && is_untold(lost.missed, rung.told.lost) {
            rung.told.lost = Some(lost.missed);
            let track = alarm.track;
            rung.events.push(notice(
                Event::StreakLost { track, lost },
                alarm,
                timetable.moment,
            ));
        }
    }
}

fn add_reminder(rung: &mut Rung, alarm: &DueAlarm, timetable: &Timetable<'_>) {
    let due_times = alarm.due_at..=timetable.now();
    let today = timetable.engine.today();
    if let Some(reminder) = timetable.reminder()
        && due_times.contains(&reminder.due_at)
        && is_untold(today, rung.told.reminded)
    {
        rung.told.reminded = Some(today);
        let event = Event::ReminderDue {
            track: alarm.track,
            day: today,
            reminder: reminder.notice,
            expires_at: timetable.end_of(today),
        };
        rung.events.push(notice(event, alarm, timetable.moment));
    }
}

fn is_untold(day: Day, last_told: Option<Day>) -> bool {
    last_told.is_none_or(|told| !(0..=MOST_DAYS_TOLD_AHEAD).contains(&told.days_since(day)))
}

fn notice(event: Event<'_>, alarm: &DueAlarm, moment: Moment) -> wire::Event {
    event.into_wire(&alarm.user, moment.now, next_revision(Revision::default()))
}
