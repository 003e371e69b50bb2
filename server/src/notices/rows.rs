//! The timers in SQL, where their table is named `alarms`.
//!
//! A notice is stored in the same transaction as its timer's next due time, under the write lock
//! that also guards the ledger. So a notice is stored once, and never after an event that makes it
//! untrue.

use std::collections::BTreeMap;

use daybit_shared::wire::{NoticeBacklog, UserId};
use daybit_shared::{Day, Event, Timestamp, TrackId};

use super::timer::Timer;
use crate::db::{Db, NewRow, Row, Sql};
use crate::groups::Memberships;
use crate::ledger::{NewEvent, Origin, Owner, append_events};
use crate::records::{Record, decode_record};
use crate::rules::Rulebook;
use crate::support::store_error::StoreResult;

pub(crate) struct DueTimer {
    pub(crate) user: UserId,
    pub(crate) track: TrackId,
    pub(crate) due_at: Timestamp,
    pub(crate) set_at: Timestamp,
    pub(crate) last_notices: LastNotices,
    /// `None` if the user's record cannot be read.
    pub(crate) record: Option<Record>,
    /// Whether the track has an audience that the user is not in.
    pub(crate) is_outside_audience: bool,
}

/// The days of a user's last notices in one track.
#[derive(Clone, Copy, Default)]
pub(crate) struct LastNotices {
    pub(crate) reminded: Option<Day>,
    pub(crate) lost: Option<Day>,
}

/// The result of firing a timer.
pub(crate) struct FiredTimer {
    pub(crate) events: Vec<Event>,
    pub(crate) last_notices: LastNotices,
    pub(crate) next: Option<Timestamp>,
}

/// Returns the earliest due time of any timer. It may be in the past.
pub(crate) async fn first_due_time(sql: &Sql) -> StoreResult<Option<Timestamp>> {
    const SELECT: &str = "SELECT MIN(due_at) AS due_at FROM alarms WHERE due_at IS NOT NULL";
    sql.read(async |db| db.statement(SELECT).row().await?.get("due_at"))
        .await
}

pub(crate) async fn count_due_timers(
    sql: &Sql,
    now: Timestamp,
) -> StoreResult<Option<NoticeBacklog>> {
    const SELECT: &str =
        "SELECT COUNT(*) AS due, MIN(due_at) AS first FROM alarms WHERE due_at <= $1";
    let row = sql
        .read(async |db| db.statement(SELECT).bind(now).row().await)
        .await?;
    let due = row.get("due")?;
    let first: Option<Timestamp> = row.get("first")?;
    Ok(first.map(|first| NoticeBacklog {
        due,
        lag_seconds: now.seconds_since(first).unsigned_abs(),
    }))
}

/// Calls `fire` on the first `limit` timers that are due. Stores the results, and returns them.
pub(crate) async fn fire_timers(
    sql: &Sql,
    book: &Rulebook,
    now: Timestamp,
    limit: u32,
    mut fire: impl FnMut(&DueTimer) -> FiredTimer,
) -> StoreResult<Vec<FiredTimer>> {
    const SELECT: &str = "SELECT user_id, track, due_at, set_at, reminded_day, lost_day, \
        (SELECT record FROM users WHERE users.user_id = alarms.user_id) AS record \
        FROM alarms WHERE due_at <= $1 ORDER BY due_at, user_id, track LIMIT $2";
    const RESET: &str = "INSERT INTO alarms {ROWS} ON CONFLICT (user_id, track) DO UPDATE SET \
         due_at = excluded.due_at, set_at = excluded.set_at, \
         reminded_day = excluded.reminded_day, lost_day = excluded.lost_day";
    sql.write(async |db| {
        let rows = db.statement(SELECT).bind(now).bind(limit).rows().await?;
        let mut due: Vec<_> = rows.iter().map(read_due).collect::<StoreResult<_>>()?;
        mark_outsiders(db, book, &mut due).await?;
        let fired: Vec<_> = due.iter().map(&mut fire).collect();

        let mut rows: Vec<NewRow<'_, 6>> = Vec::new();
        for (timer, fired) in due.iter().zip(&fired) {
            rows.push([
                ("user_id", (&timer.user).into()),
                ("track", (&timer.track).into()),
                ("due_at", fired.next.into()),
                ("set_at", now.into()),
                ("reminded_day", fired.last_notices.reminded.into()),
                ("lost_day", fired.last_notices.lost.into()),
            ]);
        }
        db.defer(RESET, &rows).await?;
        let events = fired.iter().flat_map(|fired| &fired.events);
        let events = events.map(notice_row).collect();
        append_events(db, events).await?;
        Ok(fired)
    })
    .await
}

async fn mark_outsiders(db: &mut Db<'_>, book: &Rulebook, due: &mut [DueTimer]) -> StoreResult<()> {
    let mut wanted = Vec::new();
    for timer in &*due {
        let audience = book.audience_of(timer.track);
        wanted.extend(audience.map(|group| (group, &timer.user)));
    }
    let memberships = Memberships::load(db, &wanted).await?;
    for timer in due {
        let audience = book.audience_of(timer.track);
        timer.is_outside_audience =
            audience.is_some_and(|group| !memberships.contains(group, &timer.user));
    }
    Ok(())
}

/// Sets each timer, unless the stored one is due sooner or was set later, or the user is gone.
pub(crate) async fn advance_timers(sql: &Sql, timers: &[(&UserId, Timer)]) -> StoreResult<()> {
    const ADVANCE: &str = "INSERT INTO alarms (user_id, track, due_at, set_at) \
        SELECT * FROM ({VALUES}) AS new \
        WHERE EXISTS (SELECT 1 FROM users WHERE users.user_id = new.column1) \
        ON CONFLICT (user_id, track) DO UPDATE SET due_at = excluded.due_at \
        WHERE alarms.set_at <= excluded.set_at \
        AND (alarms.due_at IS NULL OR alarms.due_at > excluded.due_at)";
    if timers.is_empty() {
        return Ok(());
    }
    let rows: Vec<_> = timers
        .iter()
        .map(|(user, timer)| timer_row(user, timer))
        .collect();
    sql.write(async |db| db.insert(ADVANCE, &rows).await)
        .await?;
    Ok(())
}

/// Stores the timers of a batch, which must be oldest first. The statement merges each with the
/// stored timer by the rule of [`Timer::merge`].
pub(crate) async fn store_timers(db: &mut Db<'_>, new: &[(&UserId, Timer)]) -> StoreResult<()> {
    const MERGE: &str = "INSERT INTO alarms {ROWS} ON CONFLICT (user_id, track) \
        DO UPDATE SET due_at = excluded.due_at, set_at = excluded.set_at \
        WHERE alarms.due_at IS NULL OR alarms.due_at > excluded.set_at \
        OR alarms.due_at > excluded.due_at";
    let mut timers = BTreeMap::<_, Timer>::new();
    for &(user, timer) in new {
        timers
            .entry((user, timer.track))
            .and_modify(|earlier| earlier.merge(timer))
            .or_insert(timer);
    }
    let rows: Vec<_> = timers
        .iter()
        .map(|((user, _), timer)| timer_row(user, timer))
        .collect();
    db.defer(MERGE, &rows).await
}

fn timer_row<'a>(user: &'a UserId, timer: &'a Timer) -> NewRow<'a, 4> {
    [
        ("user_id", user.into()),
        ("track", (&timer.track).into()),
        ("due_at", timer.due_at.into()),
        ("set_at", timer.set_at.into()),
    ]
}

/// A notice names its user by id and not by number, which keeps it out of their ledger.
fn notice_row(event: &Event) -> NewEvent {
    let owner = Owner::FeedOnly(event.user.clone());
    NewEvent::new(owner, Origin::Live, &event.clone().into())
}

fn read_due(row: &Row) -> StoreResult<DueTimer> {
    let record: Option<Vec<u8>> = row.get("record")?;
    Ok(DueTimer {
        user: row.get("user_id")?,
        track: row.get("track")?,
        due_at: row.get("due_at")?,
        set_at: row.get("set_at")?,
        last_notices: LastNotices {
            reminded: row.get("reminded_day")?,
            lost: row.get("lost_day")?,
        },
        record: record.and_then(|bytes| decode_record(&bytes).ok()),
        is_outside_audience: false,
    })
}
