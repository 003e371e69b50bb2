//! Stages a long ledger that is being restored.
//!
//! Its parts wait in the table `uploads`, where no read sees them, until their user is stored. They
//! then move into the ledger one at a time. The user accepts no write until the last part has
//! moved.

use std::time::Duration;

use daybit_shared::wire::{Event, UserId};

use super::finances::TotalsRecorder;
use super::format::{decode_events, encode_events};
use super::old_amounts::OldAmounts;
use super::rows::{NewEvent, Origin, Owner, append_events};
use crate::db::{Db, Row, Sql, UserNumber};
use crate::records::clear_restoring;
use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};
use crate::zones::DefaultClock;

/// How long the parts of a restore that was never finished are kept.
const KEPT_FOR: Duration = Duration::from_hours(24);

/// One transaction stores this many events within a few milliseconds.
pub(crate) const EVENTS_PER_PART: usize = 500;

const OF_UPLOAD: &str = "FROM uploads WHERE upload = $1 AND user_id = $2";

/// Stores uploaded events. `first_event` is the index of the first of them in the whole ledger.
pub(crate) async fn store_upload(
    sql: &Sql,
    upload: &str,
    user: &UserId,
    first_event: u32,
    events: &[Event],
) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO uploads {ROWS} ON CONFLICT (upload, user_id, first_event) \
                          DO UPDATE SET {ALL_COLUMNS}";
    let firsts = (u64::from(first_event)..).step_by(EVENTS_PER_PART);
    for (first_event, part) in firsts.zip(events.chunks(EVENTS_PER_PART)) {
        let bytes = encode_events(part);
        let row = [
            ("upload", upload.into()),
            ("user_id", user.into()),
            ("first_event", first_event.into()),
            ("event_count", (part.len() as u64).into()),
            ("uploaded_at", RealTime::now().into()),
            ("events", Some(bytes.as_slice()).into()),
        ];
        sql.write(async |db| db.defer(UPSERT, &[row]).await).await?;
    }
    Ok(())
}

/// Deletes an upload, unless a restore is moving its parts into the ledger.
pub(crate) async fn discard_upload(sql: &Sql, upload: &str, user: &UserId) -> StoreResult<()> {
    let delete = format!("DELETE {OF_UPLOAD} AND {IS_UNCLAIMED}");
    sql.write(async |db| db.statement(delete).bind(upload).bind(user).run().await)
        .await?;
    Ok(())
}

/// Deletes one part of an abandoned upload, and returns whether there was one.
pub(crate) async fn discard_abandoned_part(sql: &Sql) -> StoreResult<bool> {
    let select = format!(
        "SELECT upload, user_id, first_event FROM uploads \
         WHERE uploaded_at < $1 AND {IS_UNCLAIMED} LIMIT 1"
    );
    let delete = format!("DELETE FROM uploads WHERE (upload, user_id, first_event) IN ({select})");
    let before = RealTime::now() - KEPT_FOR;
    // Check with a read first, so that an idle job does not take the write lock.
    let any = sql.read(async |db| db.statement(select).bind(before).optional_row().await);
    if any.await?.is_none() {
        return Ok(false);
    }
    let deleted = sql.write(async |db| db.statement(delete).bind(before).run().await);
    Ok(deleted.await? > 0)
}

/// Moves a restored user's parts into the ledger. Several callers may do so at once.
pub(crate) async fn finish_restore(
    sql: &Sql,
    clock: &DefaultClock,
    user: &UserId,
) -> StoreResult<()> {
    let move_part =
        async |db: &mut Db<'_>| move_next_part(db, user, TotalsRecorder::new(clock)).await;
    while sql.write(move_part).await? {}
    Ok(())
}

/// Finishes the restores that stopped servers have left. One that fails does not hold up the
/// others.
pub(crate) async fn finish_restores(sql: &Sql, clock: &DefaultClock) -> StoreResult<()> {
    const SELECT: &str = "SELECT user_id FROM restores";
    let mut outcome = Ok(());
    for row in sql
        .read(async |db| db.statement(SELECT).rows().await)
        .await?
    {
        outcome = finish_restore(sql, clock, &row.get("user_id")?)
            .await
            .and(outcome);
    }
    outcome
}

const IS_UNCLAIMED: &str = "NOT EXISTS (SELECT 1 FROM restores \
    WHERE restores.user_id = uploads.user_id AND restores.upload = uploads.upload)";

/// Returns how many events the parts hold, or `None` if they overlap or leave a gap.
pub(crate) async fn upload_length(
    db: &mut Db<'_>,
    upload: &str,
    user: &UserId,
) -> StoreResult<Option<u64>> {
    let select = format!("SELECT first_event, event_count {OF_UPLOAD} ORDER BY first_event");
    let parts = db.statement(select).bind(upload).bind(user).rows();
    let mut length = 0;
    for part in parts.await? {
        if part.get::<u64>("first_event")? != length {
            return Ok(None);
        }
        length += part.get::<u64>("event_count")?;
    }
    Ok(Some(length))
}

/// Reads the parts one at a time, since a ledger can be too long to hold.
pub(crate) async fn amounts_in_upload(
    sql: &Sql,
    upload: &str,
    user: &UserId,
) -> StoreResult<OldAmounts> {
    let select = format!(
        "SELECT events, first_event + event_count AS next_event {OF_UPLOAD} \
         AND first_event >= $3 ORDER BY first_event LIMIT 1"
    );
    let mut amounts = OldAmounts::default();
    let mut first_event = 0_u64;
    loop {
        let next_part = sql.read(async |db| {
            let select = db.statement(select.clone()).bind(upload).bind(user);
            select.bind(first_event).optional_row().await
        });
        let Some(part) = next_part.await? else {
            return Ok(amounts);
        };
        amounts.add(&events_of(&part, user)?);
        first_event = part.get("next_event")?;
    }
}

fn events_of(part: &Row, user: &UserId) -> StoreResult<Vec<Event>> {
    let events = decode_events(&part.get::<Vec<u8>>("events")?, user);
    events.map_err(|error| error.about(Store::Sql, "an uploaded ledger"))
}

/// Claims an upload for a restore. The user's row must have `is_restoring` set.
pub(crate) async fn begin_restore(db: &mut Db<'_>, upload: &str, user: &UserId) -> StoreResult<()> {
    let row = [
        ("user_id", user.into()),
        ("upload", upload.into()),
        ("next_event", 0_u32.into()),
    ];
    db.insert("INSERT INTO restores {ROWS}", &[row]).await?;
    Ok(())
}

/// Moves the first part at or after `first_event` into the ledger. Returns the index at which the
/// next part begins, or `None` if there was no part to move.
pub(crate) async fn move_upload_part(
    db: &mut Db<'_>,
    upload: &str,
    (user, number): (&UserId, UserNumber),
    first_event: u64,
    totals: &mut TotalsRecorder<'_>,
) -> StoreResult<Option<u64>> {
    let take = format!(
        "DELETE {OF_UPLOAD} AND first_event = \
         (SELECT MIN(first_event) {OF_UPLOAD} AND first_event >= $3) \
         RETURNING events, first_event + event_count AS next_event"
    );
    let take = db.statement(take).bind(upload).bind(user);
    let Some(part) = take.bind(first_event).optional_row().await? else {
        return Ok(None);
    };
    let events = events_of(&part, user)?;
    totals.add_restored(db, user, &events).await?;
    let restored = |event| NewEvent::new(Owner::InLedger(number), Origin::Restored, event);
    append_events(db, events.iter().map(restored).collect()).await?;
    part.get("next_event")
}

/// Moves a restore's next part, and returns whether there was one. If not, it ends the restore.
async fn move_next_part(
    db: &mut Db<'_>,
    user: &UserId,
    mut totals: TotalsRecorder<'_>,
) -> StoreResult<bool> {
    const NEXT: &str = "SELECT upload, next_event, \
        (SELECT number FROM users WHERE users.user_id = restores.user_id) AS number \
        FROM restores WHERE user_id = $1";
    const ADVANCE: &str = "UPDATE restores SET next_event = $1 WHERE user_id = $2";
    const FINISH: &str = "DELETE FROM restores WHERE user_id = $1";
    let Some(restore) = db.statement(NEXT).bind(user).optional_row().await? else {
        return Ok(false);
    };
    let upload: String = restore.get("upload")?;
    let owner = (user, restore.get("number")?);
    let moved = move_upload_part(db, &upload, owner, restore.get("next_event")?, &mut totals);
    if let Some(next_event) = moved.await? {
        db.statement(ADVANCE)
            .bind(next_event)
            .bind(user)
            .run()
            .await?;
        totals.store(db).await?;
        return Ok(true);
    }
    db.statement(FINISH).bind(user).run().await?;
    clear_restoring(db, user).await?;
    Ok(false)
}
