//! The job that turns due alarms into events. Any number of servers take turns at it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::{Event, NoticeBacklog, UserId};
use daybit_shared::{ChangeKind, Day, Revision, Rules, Timestamp, Turn};
use prometheus::IntCounterVec;

use super::{moment_to_go_by, timetable::Timetable};
use crate::error::Result;
use crate::jobs::Job;
use crate::ledger::Drain;
use crate::store::sql::{DueAlarm, Rung, Sql};
use crate::store::{EventId, StoreResult, next_revision};
use crate::users::{Users, per_user};
use crate::zones::Moment;

const ALARMS_PER_ROUND: u32 = 4096;
const IDLE_PAUSE: Duration = Duration::from_millis(200);

/// It leaves most of a server to check-ins, and still takes a million users in 100 seconds.
const LEAST_TIME_PER_FULL_ROUND: Duration = Duration::from_millis(400);

/// Storing a freeze sets a new alarm. This one is for a server that stops before it has.
const SETTLE_AGAIN_SECONDS: i64 = 60;

/// A day further ahead than this was told of by a wrong clock, and holds no notice back.
const MOST_DAYS_TOLD_AHEAD: i64 = 7;

pub(crate) struct Ringer {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) sent: IntCounterVec,
}

/// A user whose freezes are to be stored, up to and including a day.
struct Unsettled {
    user: UserId,
    rules: &'static Rules,
    through: Day,
}

impl Job for Arc<Ringer> {
    const NAME: &'static str = "notices";

    async fn round(&self) -> Result<Duration> {
        let started = Instant::now();
        let Some(moment) = moment_to_go_by(&self.users) else {
            return Ok(IDLE_PAUSE);
        };
        let now = Timestamp::from(moment.now);
        if self
            .sql
            .first_alarm()
            .await?
            .is_none_or(|first| first > now)
        {
            return Ok(IDLE_PAUSE);
        }
        // Alarms are judged from SQL's copies, which must have every check-in and day off so far.
        self.users.rules.refresh().await?;
        self.drain.flush_all().await?;

        let mut unsettled = Vec::new();
        let ring = |alarm: &DueAlarm| self.ring(alarm, moment, &mut unsettled);
        let rung = self.sql.ring_alarms(now, ALARMS_PER_ROUND, ring).await?;
        for event in rung.iter().flat_map(|rung| &rung.events) {
            self.sent.with_label_values(&[event.kind.name()]).inc();
        }
        self.settle(&unsettled).await?;

        let is_full = rung.len() == ALARMS_PER_ROUND as usize;
        Ok(if is_full {
            LEAST_TIME_PER_FULL_ROUND.saturating_sub(started.elapsed())
        } else {
            IDLE_PAUSE
        })
    }
}

impl Ringer {
    /// `None` if no alarm is due.
    pub(crate) async fn backlog(&self) -> StoreResult<Option<NoticeBacklog>> {
        match moment_to_go_by(&self.users) {
            Some(moment) => self.sql.due_alarms(moment.now.into()).await,
            None => Ok(None),
        }
    }

    fn ring(&self, alarm: &DueAlarm, moment: Moment<'_>, unsettled: &mut Vec<Unsettled>) -> Rung {
        let mut rung = Rung {
            events: Vec::new(),
            told: alarm.told,
            next: None,
        };
        let rules = self.users.book().track(alarm.track);
        let rules = rules.filter(|rules| rules.notices.are_on());
        // `daybit verify` reports a copy that cannot be read, and its repair sets a new alarm.
        let record = alarm.record.as_ref().and_then(|copy| copy.read().ok());
        let Some((rules, record)) = rules.zip(record) else {
            return rung;
        };
        let turn = Turn::begin(record.only(alarm.track).user, rules, &moment, None);
        let timetable = Timetable {
            turn: &turn,
            moment,
        };
        add_losses(&mut rung, alarm, &timetable);
        add_reminder(&mut rung, alarm, &timetable);

        let now = timetable.now();
        rung.next = timetable.next_from(now.plus_seconds(1));
        if let Some(through) = timetable.day_to_settle() {
            let again = now.plus_seconds(SETTLE_AGAIN_SECONDS);
            rung.next = Some(rung.next.map_or(again, |next| next.min(again)));
            let user = alarm.user.clone();
            unsettled.push(Unsettled {
                user,
                rules,
                through,
            });
        }
        rung
    }

    async fn settle(&self, unsettled: &[Unsettled]) -> Result<()> {
        let results = per_user(
            unsettled,
            |due| &due.user,
            |due| self.users.store_freezes(&due.user, due.rules, due.through),
        );
        for (due, result) in unsettled.iter().zip(results.await) {
            match result {
                Err(error) if error.is_unreadable_data() => {
                    tracing::warn!(user = %due.user, %error, "a freeze is not stored; see `daybit verify`");
                }
                result => result?,
            }
        }
        Ok(())
    }
}

fn add_losses(rung: &mut Rung, alarm: &DueAlarm, timetable: &Timetable<'_>) {
    let due_times = alarm.due_at..=timetable.now();
    let losses: Vec<_> = timetable.losses().collect();
    for loss in losses.iter().rev() {
        let lost = loss.notice;
        if due_times.contains(&loss.due_at) && is_untold(lost.missed, rung.told.lost) {
            rung.told.lost = Some(lost.missed);
            rung.events.push(Event {
                day: Some(lost.missed),
                streak_length: Some(lost.length),
                ..notice(ChangeKind::StreakLost, alarm, timetable.moment)
            });
        }
    }
}

fn add_reminder(rung: &mut Rung, alarm: &DueAlarm, timetable: &Timetable<'_>) {
    let due_times = alarm.due_at..=timetable.now();
    let today = timetable.turn.today();
    if let Some(reminder) = timetable.reminder()
        && due_times.contains(&reminder.due_at)
        && is_untold(today, rung.told.reminded)
    {
        rung.told.reminded = Some(today);
        rung.events.push(Event {
            day: Some(today),
            streak_length: Some(reminder.notice.streak_length),
            at_risk: Some(reminder.notice.at_risk),
            expires_at: Some(timetable.end_of(today).to_date_time()),
            ..notice(ChangeKind::ReminderDue, alarm, timetable.moment)
        });
    }
}

fn is_untold(day: Day, last_told: Option<Day>) -> bool {
    last_told.is_none_or(|told| !(0..=MOST_DAYS_TOLD_AHEAD).contains(&told.days_since(day)))
}

fn notice(kind: ChangeKind, alarm: &DueAlarm, moment: Moment<'_>) -> Event {
    let id = EventId::new(next_revision(Revision::default())).to_string();
    Event {
        track: Some(alarm.track),
        ..Event::bare(id, kind, alarm.user.clone(), moment.now)
    }
}
