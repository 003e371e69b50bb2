//! Converts the events of format 1, and recovers the idempotency keys from the events.

use std::collections::{BTreeMap, HashMap};

use daybit_shared::wire::Event;
use daybit_shared::{EventType, Month, MonthMarks, Timestamp};

use super::leftovers::{Leftover, Reason};
use super::{formats, progress::ProgressLog};
use crate::db::{Db, Position, Sql, UserNumber};
use crate::ledger::{
    CHECK_IN_KIND, EVENT_COLUMNS, NewEvent, Origin, Owner, PackedEvent, RequestKey, TotalsRecorder,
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
    const SELECT: &str = "SELECT position, restored, user_id, revision, body, \
        (SELECT revision FROM events_1 ORDER BY position DESC LIMIT 1) AS last_revision, \
        (SELECT number FROM users_2 WHERE users_2.user_id = events_1.user_id) AS number \
        FROM events_1 WHERE position > $1 ORDER BY position LIMIT $2";
    const DELETE: &str = "DELETE FROM events_1 WHERE position > $1 AND position <= $2";
    let select = db.statement(SELECT).bind(after).bind(EVENTS_PER_STEP);
    let rows = select.rows().await?;
    let mut converted = Vec::with_capacity(rows.len());
    let mut keys = HashMap::new();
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
        // Format 1 measured a key's age in real time, even under a test clock. A revision is in
        // real time too.
        let written_at = row.get::<i64>("revision")? / 1000;
        let age = row.get::<i64>("last_revision")? / 1000 - written_at;
        if let (Owner::InLedger(number), Origin::Live) = (&owner, origin)
            && age <= RequestKey::LONGEST_KEPT.as_secs().cast_signed()
            && let Some(key) = key_of(&event)
        {
            let used = key.used_by(*number, Timestamp::from_seconds(written_at));
            keys.insert(used.name, used);
        }
        let event = PackedEvent::of(&event);
        converted.push((
            last,
            NewEvent {
                owner,
                origin,
                event,
            },
        ));
    }
    insert_events(db, &converted).await?;
    store_used_keys(db, &Vec::from_iter(keys.into_values())).await?;
    totals.store(db).await?;
    db.statement(DELETE).bind(after).bind(last).run().await?;
    Ok((!rows.is_empty()).then_some((last, rows.len())))
}

/// The default track's days according to the ledger, for a user who has not been converted yet.
pub(super) async fn marks_in_ledger(
    sql: &Sql,
    user: UserNumber,
) -> StoreResult<BTreeMap<Month, MonthMarks>> {
    let select = format!(
        "SELECT {EVENT_COLUMNS} FROM events \
         JOIN (SELECT number, user_id FROM users_2) AS users ON users.number = user_number \
         WHERE user_number = $1 ORDER BY position"
    );
    let rows = sql.read(async |db| db.statement(select).bind(user).rows().await);
    let mut months = BTreeMap::<Month, MonthMarks>::new();
    for event in rows.await?.iter().flat_map(read_event) {
        if event.track.unwrap_or_default().is_default() {
            for (day, status) in event.details().statuses() {
                months.entry(day.month()).or_default().set(day, status);
            }
        }
    }
    Ok(months)
}

/// Stores the idempotency keys of recent events. The users must have been converted first.
pub(super) async fn remember_keys(sql: &Sql) -> StoreResult<()> {
    const START: &str = "SELECT MIN(first_position) - 1 AS before FROM feed_hours WHERE hour >= $1";
    let since = keys_kept_since(sql).await?;
    let start = sql.read(async |db| db.statement(START).bind(since.seconds() / 3600).row().await);
    let Some(start) = start.await?.get::<Option<Position>>("before")? else {
        return Ok(());
    };
    let mut progress = ProgressLog::of("finding idempotency keys");
    for kind in EventType::KEYED {
        let mut after = start;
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

/// The time from which keys are still kept. It counts back from the last write if that is earlier
/// than now, as it may be under a test clock.
async fn keys_kept_since(sql: &Sql) -> StoreResult<Timestamp> {
    const LAST: &str = "SELECT at FROM events WHERE restored = 0 ORDER BY position DESC LIMIT 1";
    let now = RealTime::now().timestamp();
    let row = sql
        .read(async |db| db.statement(LAST).optional_row().await)
        .await?;
    let last: Timestamp = row.map_or(Ok(now), |row| row.get("at"))?;
    Ok(last
        .min(now)
        .plus_seconds(-RequestKey::LONGEST_KEPT.as_secs().cast_signed()))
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
         AND restored = 0 AND user_number IS NOT NULL AND position > $1 \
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

    let mut keys = HashMap::new();
    for event in &events {
        if let Some(key) = key_of(&event.item) {
            let used = key.used_by(owners[&event.position], event.item.at.into());
            keys.insert(used.name, used);
        }
    }
    store_used_keys(db, &Vec::from_iter(keys.into_values())).await?;
    Ok(positions.last().map(|last| (*last, positions.len())))
}

fn key_of(event: &Event) -> Option<RequestKey> {
    let mut key = event.key.as_deref()?;
    // Format 1, whose events have no parts, kept a key's quotes as part of the key.
    if event.parts.is_none() {
        key = key
            .strip_prefix('"')
            .and_then(|key| key.strip_suffix('"'))
            .unwrap_or(key);
    }
    let track = event.track.unwrap_or_default();
    let source = event.source.as_deref();
    Some(match event.kind {
        EventType::Bought => RequestKey::of_purchase(key, event.offer.as_deref()?),
        EventType::ActivityAdded => {
            let happened_at = event.happened_at.map(Timestamp::from);
            RequestKey::of_activity(key, track, event.amount?, happened_at, source)
        }
        _ => RequestKey::of_adjustment(
            key,
            track,
            &event.amounts(),
            event.reason.as_deref()?,
            source,
        ),
    })
}
