//! Converts the events of format 1, and recovers the idempotency keys from the events.

use std::collections::BTreeMap;

use daybit_shared::{EventType, Month, MonthMarks, Timestamp, wire::Event};

use super::leftovers::{Leftover, Reason};
use super::{formats, progress::ProgressLog};
use crate::db::{Db, Position, Positioned, Sql, UserNumber};
use crate::ledger::{
    CHECK_IN_KIND, EVENT_COLUMNS, NewEvent, Origin, Owner, RequestKey, TotalsRecorder, UsedKey,
    events_at, insert_events, kind_number, read_event, store_used_keys,
};
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;
use crate::zones::DefaultClock;

const EVENTS_PER_STEP: u32 = 5000;

/// Converts every event of format 1. Each event keeps its position.
pub(super) async fn convert_format_1(sql: &Sql, clock: &DefaultClock) -> StoreResult<()> {
    let mut progress = ProgressLog::of("converting events");
    let mut after = Position::START;
    while let Some((last, count)) = sql
        .write(async |db| convert_next(db, after, TotalsRecorder::new(clock)).await)
        .await?
    {
        after = last;
        progress.add(count);
    }
    Ok(())
}

/// Converts the next events, and returns the last one's position and their number. Without `after`,
/// PostgreSQL would scan all the rows that have been deleted so far.
async fn convert_next(
    db: &mut Db<'_>,
    after: Position,
    mut totals: TotalsRecorder<'_>,
) -> StoreResult<Option<(Position, usize)>> {
    const SELECT: &str = "SELECT position, restored, user_id, body, \
        (SELECT number FROM users_2 WHERE users_2.user_id = events_1.user_id) AS number \
        FROM events_1 WHERE position > $1 ORDER BY position LIMIT $2";
    const DELETE: &str = "DELETE FROM events_1 WHERE position > $1 AND position <= $2";
    let select = db.statement(SELECT).bind(after).bind(EVENTS_PER_STEP);
    let rows = select.rows().await?;
    let mut converted = Vec::with_capacity(rows.len());
    let mut last = after;
    for row in &rows {
        last = row.get("position")?;
        let body: String = row.get("body")?;
        let Ok(event) = formats::decode_event_1(&body) else {
            let leftover = Leftover {
                reason: Reason::DamagedEvent,
                shard: 0,
                name: format!("event {last}"),
                user: Some(&row.get::<String>("user_id")?),
                bytes: body.as_bytes(),
            };
            leftover.keep(db).await?;
            continue;
        };
        totals.add(&event);
        let owner = match row.get("number")? {
            // An erasure's event does not belong to whoever has the id now.
            Some(number) if event.kind != EventType::Erased => Owner::InLedger(number),
            _ => Owner::FeedOnly(event.user.clone()),
        };
        let origin = if row.get("restored")? {
            Origin::Restored
        } else {
            Origin::Live
        };
        converted.push((last, NewEvent::new(owner, origin, &event)));
    }
    insert_events(db, &converted).await?;
    totals.store(db).await?;
    db.statement(DELETE).bind(after).bind(last).run().await?;
    Ok((!rows.is_empty()).then_some((last, rows.len())))
}

/// The events of a user who has not been converted yet, oldest first.
pub(super) async fn readable_events(db: &mut Db<'_>, user: UserNumber) -> StoreResult<Vec<Event>> {
    let select = format!(
        "SELECT {EVENT_COLUMNS} FROM events \
         JOIN (SELECT number, user_id FROM users_2) AS users ON users.number = user_number \
         WHERE user_number = $1 ORDER BY position"
    );
    let rows = db.statement(select).bind(user).rows().await?;
    Ok(rows.iter().flat_map(read_event).collect())
}

/// The default track's days according to the ledger, for a user who has not been converted yet.
pub(super) async fn marks_in_ledger(
    sql: &Sql,
    user: UserNumber,
) -> StoreResult<BTreeMap<Month, MonthMarks>> {
    let mut months = BTreeMap::<Month, MonthMarks>::new();
    for event in sql.read(async |db| readable_events(db, user).await).await? {
        if event.track.unwrap_or_default().is_default() {
            for (day, status) in event.details().statuses() {
                months.entry(day.month()).or_default().set(day, status);
            }
        }
    }
    Ok(months)
}

/// Stores the idempotency keys of the events. The users must have been converted first.
pub(super) async fn remember_keys(sql: &Sql) -> StoreResult<()> {
    let mut progress = ProgressLog::of("finding idempotency keys");
    for kind in EventType::KEYED {
        let mut after = match kind {
            EventType::ActivityAdded => before_live_activity_keys(sql).await?,
            _ => Position::START,
        };
        while let Some((last, count)) = sql
            .write(async |db| remember_next(db, kind, after).await)
            .await?
        {
            after = last;
            progress.add(count);
        }
    }
    Ok(())
}

/// A position before every activity whose key has not ended.
async fn before_live_activity_keys(sql: &Sql) -> StoreResult<Position> {
    const START: &str = "SELECT MIN(first_position) - 1 AS before FROM feed_hours WHERE hour >= $1";
    let since = keys_kept_since(sql).await?;
    let start = sql.read(async |db| db.statement(START).bind(since.seconds() / 3600).row().await);
    let start: Option<Position> = start.await?.get("before")?;
    Ok(start.unwrap_or(Position::END))
}

/// The time from which activities' keys are still kept. It counts back from the last write if that
/// is earlier than now, as it may be under a test clock.
async fn keys_kept_since(sql: &Sql) -> StoreResult<Timestamp> {
    const LAST: &str = "SELECT at FROM events WHERE restored = 0 ORDER BY position DESC LIMIT 1";
    let now = RealTime::now().timestamp();
    let row = sql
        .read(async |db| db.statement(LAST).optional_row().await)
        .await?;
    let last: Timestamp = row.map_or(Ok(now), |row| row.get("at"))?;
    Ok(last
        .min(now)
        .plus_seconds(-RequestKey::LATE_ACTIVITY_KEPT_FOR.as_secs().cast_signed()))
}

/// Stores the keys of the next events of one kind. Returns the last event's position, and their
/// number.
async fn remember_next(
    db: &mut Db<'_>,
    kind: EventType,
    after: Position,
) -> StoreResult<Option<(Position, usize)>> {
    let select = format!(
        "SELECT position, user_number FROM events WHERE kind = {} AND kind <> {CHECK_IN_KIND} \
         AND user_number IS NOT NULL AND position > $1 \
         ORDER BY position LIMIT $2",
        kind_number(kind)
    );
    let rows = db
        .statement(select)
        .bind(after)
        .bind(EVENTS_PER_STEP)
        .rows()
        .await?;
    let positions = rows.iter().map(|row| row.get("position"));
    let positions: Vec<Position> = positions.collect::<StoreResult<_>>()?;
    let mut events = events_at(db, &positions).await?;
    events.sort_by_key(|event| event.position);
    let owners = rows
        .iter()
        .map(|row| Ok((row.get("position")?, row.get("user_number")?)));
    let owners: BTreeMap<Position, UserNumber> = owners.collect::<StoreResult<_>>()?;

    let mut keys = Vec::new();
    for Positioned { position, item } in events {
        let key = UsedKey::of_event(owners[&position], &item);
        keys.extend(key.map(|item| Positioned { position, item }));
    }
    store_used_keys(db, &keys).await?;
    Ok(positions.last().map(|last| (*last, positions.len())))
}
