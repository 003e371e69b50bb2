//! Applies the old outboxes to the old tables, as the old release would have. Applying an entry
//! twice changes nothing.

use std::collections::HashSet;

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Revision, TrackId};

use super::formats::{self, Cause, Effect, Entry, Incarnation, RowValues, Version};
use super::leftovers::{Leftover, Reason};
use super::old_redis::{OldRedis, RawEntry};
use super::progress::ProgressLog;
use crate::bitmaps::Shard;
use crate::boards::Visibility;
use crate::db::{Db, Sql, UserNumber};
use crate::ledger::{
    CarriedForward, NewEvent, Origin, Owner, PackedEvent, TotalsRecorder, append_events,
    move_upload_part, store_carried, written_at,
};
use crate::notices::store_timers;
use crate::records::{CutOff, CutOffs, IdDigest, store_cut_offs};
use crate::support::store_error::StoreResult;
use crate::users::erase_user;
use crate::zones::DefaultClock;

/// The commit that a user's row was last written from.
struct LastCommit {
    number: UserNumber,
    incarnation: Incarnation,
    revision: Revision,
    /// `None` if that commit was of format 1.
    version: Option<Version>,
}

enum Succession {
    /// The entry has been applied already.
    Repeat,
    Next,
    Fork,
}

pub(super) async fn apply_outboxes(
    sql: &Sql,
    clock: &DefaultClock,
    redis: &OldRedis,
) -> StoreResult<()> {
    let mut progress = ProgressLog::of("taking in the outbox");
    for shard in Shard::all() {
        let mut after = None;
        let mut forked = HashSet::new();
        loop {
            let mut raw = redis.entries(shard, after.as_deref()).await?;
            let entries = Vec::from_iter(
                raw.iter()
                    .map(|raw| (raw, formats::decode_entry(&raw.bytes).ok())),
            );
            // An uploaded ledger takes many transactions, and comes before its user's later events.
            let has_upload =
                |(_, entry): &(_, Option<Entry>)| entry.as_ref().and_then(Entry::upload).is_some();
            for entries in entries.split_inclusive(has_upload) {
                sql.write(async |db| {
                    apply_all(db, shard, entries, &mut forked, TotalsRecorder::new(clock)).await
                })
                .await?;
                if let Some((_, Some(last))) = entries.last() {
                    move_upload(sql, clock, last).await?;
                }
            }
            progress.add(raw.len());
            match raw.pop() {
                Some(last) => after = Some(last.id),
                None => break,
            }
        }
    }
    Ok(())
}

async fn apply_all(
    db: &mut Db<'_>,
    shard: Shard,
    entries: &[(&RawEntry, Option<Entry>)],
    forked: &mut HashSet<Incarnation>,
    mut totals: TotalsRecorder<'_>,
) -> StoreResult<()> {
    for (raw, entry) in entries {
        let refusal = match entry {
            Some(entry) => apply(db, entry, forked, &mut totals).await?,
            None => Some(Reason::DamagedEntry),
        };
        let Some(reason) = refusal else { continue };
        let leftover = Leftover {
            reason,
            shard: shard.index() as u32,
            name: raw.id.clone(),
            user: entry.as_ref().map(|entry| &*entry.user),
            bytes: &raw.bytes,
        };
        leftover.keep(db).await?;
    }
    totals.store(db).await
}

/// Applies one entry. If the entry cannot be applied in full, it returns the reason.
async fn apply(
    db: &mut Db<'_>,
    entry: &Entry,
    forked: &mut HashSet<Incarnation>,
    totals: &mut TotalsRecorder<'_>,
) -> StoreResult<Option<Reason>> {
    if is_erased(db, entry.incarnation).await? {
        return Ok(None);
    }
    let last_commit = last_commit_of(db, &entry.user).await?;
    let (new_row, events, cause) = match &entry.effect {
        Effect::Erased { event } => {
            return erase(db, entry, last_commit, event).await.map(|()| None);
        }
        Effect::Updated {
            new_row,
            events,
            cause,
        } => (new_row, events, cause),
    };
    match succession(db, entry, last_commit.as_ref()).await? {
        Succession::Repeat => return Ok(None),
        // An entry that follows a fork is part of the fork.
        Succession::Next if !forked.contains(&entry.incarnation) => {}
        Succession::Next | Succession::Fork => {
            forked.insert(entry.incarnation);
            return Ok(Some(Reason::Fork));
        }
    }
    let number = last_commit.map_or_else(|| db.take_user_number(), |commit| commit.number);
    store_row(db, entry, number, new_row).await?;

    let mut origin = Origin::Live;
    match cause {
        Cause::Ordinary | Cause::Adopted { .. } => {
            events.iter().for_each(|event| totals.add(event))
        }
        Cause::Restore { .. } => {
            totals.add_restored(db, &entry.user, events).await?;
            origin = Origin::Restored;
        }
        Cause::PastRestored => return Ok(Some(Reason::PastRestored)),
    }
    if let Cause::Restore { carried, .. } | Cause::Adopted { carried } = cause
        && (!carried.is_zero() || origin == Origin::Live)
    {
        let copy = new_row
            .record
            .as_deref()
            .and_then(|bytes| formats::decode_copy(bytes).ok());
        let carried = CarriedForward {
            amounts: carried.clone(),
            explained_from: copy.and_then(|old| old.record.latest_today().next()),
        };
        store_carried(db, &[(&entry.user, carried)]).await?;
    }
    let row = |event| NewEvent::new(Owner::InLedger(number), origin, event);
    append_events(db, events.iter().map(row).collect()).await?;
    Ok(None)
}

async fn succession(
    db: &mut Db<'_>,
    entry: &Entry,
    last_commit: Option<&LastCommit>,
) -> StoreResult<Succession> {
    let Some(last_commit) = last_commit else {
        return Ok(Succession::Next);
    };
    if entry.incarnation != last_commit.incarnation {
        return Ok(Succession::Fork);
    }
    if entry.revision <= last_commit.revision {
        let is_stored = has_events_of(db, entry, last_commit.number).await?;
        return Ok(if is_stored {
            Succession::Repeat
        } else {
            Succession::Fork
        });
    }
    let follows = match (entry.parent, last_commit.version) {
        // The entry also follows if SQL has missed its parent, as after a failover of SQL. Redis
        // then has the later state.
        (Some(parent), Some(version)) => {
            parent.version == version
                || Revision::new(parent.revision.cast_signed()) > last_commit.revision
        }
        _ => true,
    };
    Ok(if follows {
        Succession::Next
    } else {
        Succession::Fork
    })
}

async fn has_events_of(db: &mut Db<'_>, entry: &Entry, number: UserNumber) -> StoreResult<bool> {
    const FIND: &str = "SELECT position FROM events WHERE user_number = $1 AND id_random = $2 \
                        ORDER BY position DESC LIMIT 1";
    let Effect::Updated {
        events,
        cause: Cause::Ordinary,
        ..
    } = &entry.effect
    else {
        return Ok(true);
    };
    // A merge of two histories may have kept only some of the events.
    for event in events {
        let find = db
            .statement(FIND)
            .bind(number)
            .bind(PackedEvent::of(event).id_random);
        if find.optional_row().await?.is_some() {
            return Ok(true);
        }
    }
    Ok(events.is_empty())
}

pub(super) async fn is_erased(db: &mut Db<'_>, incarnation: Incarnation) -> StoreResult<bool> {
    let select = db.statement("SELECT life FROM tombstones WHERE life = $1");
    Ok(select.bind(incarnation.0).optional_row().await?.is_some())
}

async fn last_commit_of(db: &mut Db<'_>, user: &UserId) -> StoreResult<Option<LastCommit>> {
    const SELECT: &str = "SELECT number, life, revision, version FROM users_2 WHERE user_id = $1";
    let Some(row) = db.statement(SELECT).bind(user).optional_row().await? else {
        return Ok(None);
    };
    Ok(Some(LastCommit {
        number: row.get("number")?,
        incarnation: Incarnation(row.get("life")?),
        revision: row.get("revision")?,
        version: row.get::<Option<i64>>("version")?.map(Version),
    }))
}

async fn erase(
    db: &mut Db<'_>,
    entry: &Entry,
    last_commit: Option<LastCommit>,
    event: &Event,
) -> StoreResult<()> {
    const TOMBSTONE: &str = "INSERT INTO tombstones {ROWS} ON CONFLICT DO NOTHING";
    let user = &entry.user;
    erase_user(db, user, last_commit.as_ref().map(|commit| commit.number)).await?;
    for table in ["users_2", "track_standings"] {
        let delete = db.statement(format!("DELETE FROM {table} WHERE user_id = $1"));
        delete.bind(user).run().await?;
    }
    // After a failover the row may be of another incarnation, which ends too.
    for incarnation in last_commit
        .map(|commit| commit.incarnation)
        .into_iter()
        .chain([entry.incarnation])
    {
        db.insert(TOMBSTONE, &[[("life", incarnation.0.into())]])
            .await?;
    }
    let cut_off = CutOff::by_erasure(None, written_at(event));
    store_cut_offs(db, &CutOffs::from([(IdDigest::of(user), cut_off)])).await?;
    let event = NewEvent::new(Owner::FeedOnly(user.clone()), Origin::Live, event);
    append_events(db, vec![event]).await
}

async fn store_row(
    db: &mut Db<'_>,
    entry: &Entry,
    number: UserNumber,
    new_row: &RowValues,
) -> StoreResult<()> {
    const USER: &str =
        "INSERT INTO users_2 {ROWS} ON CONFLICT (user_id) DO UPDATE SET {ALL_COLUMNS}";
    const TRACK: &str = "INSERT INTO track_standings {ROWS} \
                         ON CONFLICT (user_id, track) DO UPDATE SET {ALL_COLUMNS}";
    const RENAME: &str = "UPDATE track_standings SET named = $1 WHERE user_id = $2";
    let user = &entry.user;
    let visibility = match (new_row.is_hidden, &new_row.name) {
        (true, _) => Visibility::Hidden,
        (false, Some(_)) => Visibility::Named,
        (false, None) => Visibility::Unnamed,
    };
    for (track, values) in &new_row.boards {
        let id = ("user_id", user.into());
        let named = ("named", visibility.into());
        let streak = ("streak", values.streak.into());
        let streak_until = ("streak_until", values.streak_until.into());
        let days = ("month_days", values.month_days.into());
        let days_until = ("month_until", values.month_until.into());
        let longest = ("longest", values.longest.into());
        if *track != TrackId::DEFAULT {
            let track = ("track", track.into());
            let row = [
                id,
                track,
                named,
                streak,
                streak_until,
                days,
                days_until,
                longest,
            ];
            db.insert(TRACK, &[row]).await?;
            continue;
        }
        let row = [
            id,
            named,
            streak,
            streak_until,
            days,
            days_until,
            longest,
            ("number", number.into()),
            ("life", entry.incarnation.0.into()),
            ("revision", entry.revision.into()),
            ("version", entry.version.map(|version| version.0).into()),
            ("name", new_row.name.as_deref().unwrap_or_default().into()),
            ("points", new_row.points.into()),
            ("oldest_open", 0_u32.into()),
            ("oldest_archived", 0_u32.into()),
            ("record", new_row.record.as_deref().into()),
        ];
        db.insert(USER, &[row]).await?;
    }
    db.statement(RENAME)
        .bind(visibility)
        .bind(user)
        .run()
        .await?;
    store_timers(
        db,
        &Vec::from_iter(new_row.timers.iter().map(|timer| (user, *timer))),
    )
    .await
}

/// Moves the parts that are left of a restored user's ledger, if the entry has any.
async fn move_upload(sql: &Sql, clock: &DefaultClock, entry: &Entry) -> StoreResult<()> {
    let Some(upload) = entry.upload() else {
        return Ok(());
    };
    let move_part = async |db: &mut Db<'_>| {
        let last_commit = last_commit_of(db, &entry.user).await?;
        let Some(last_commit) =
            last_commit.filter(|commit| commit.incarnation == entry.incarnation)
        else {
            return Ok(false);
        };
        let mut totals = TotalsRecorder::new(clock);
        let next = move_upload_part(
            db,
            upload,
            (&entry.user, last_commit.number),
            0,
            &mut totals,
        )
        .await?;
        totals.store(db).await?;
        Ok(next.is_some())
    };
    while sql.write(move_part).await? {}
    Ok(())
}
