//! Converts each user to one new record, from their old record, their month bitmaps, their archived
//! months and the ended tracks in `shelved_tracks`.

use std::collections::HashMap;

use daybit_shared::wire::UserId;
use daybit_shared::{
    Day, DaySet, Excuses, History, HistoryStart, Month, MonthMarks, Rules, Summary, TrackId,
};

use super::events::readable_events;
use super::formats::{self, Incarnation, OldRecord};
use super::leftovers::{self, Leftover, Reason};
use super::old_redis::OldRedis;
use super::old_users::{NewestRecord, OldRow, newest_records, old_rows};
use super::{Upgrade, outbox, progress::ProgressLog};
use crate::bitmaps::ScanCursor;
use crate::db::{Db, Row, Sql, UserNumber};
use crate::ledger::OldAmounts;
use crate::records::{
    ChangeType, DirectoryColumns, NewUserRow, Record, TrackRecord, UserChange, log_batch,
    store_user_rows,
};
use crate::support::store_error::StoreResult;
use crate::zones::Moment;

const MARKS: &str =
    "life, month, checked, made_up, frozen, revoked, frozen_free, rest_days, paused, days_off";

type Archive = HashMap<(Incarnation, TrackId), Vec<(Month, MonthMarks)>>;

/// The last user who has been converted. It is `None` until all of Redis's writes have been
/// applied, and 0 before the first user.
pub(super) async fn last_converted(sql: &Sql) -> StoreResult<Option<UserNumber>> {
    const SELECT: &str = "SELECT upgraded_through FROM installation";
    sql.read(async |db| db.statement(SELECT).row().await?.get("upgraded_through"))
        .await
}

/// Adds a row for each user whose row had been lost. The old release served such users from Redis
/// alone.
pub(super) async fn add_users_only_in_redis(sql: &Sql, redis: &OldRedis) -> StoreResult<()> {
    let mut progress = ProgressLog::of("comparing Redis's users with the database's");
    let mut next = Some(ScanCursor::START);
    while let Some(cursor) = next {
        let users;
        (users, next) = redis.scan_users(cursor).await?;
        progress.add(users.len());
        let listed = sql.read(async |db| db.look_up("user_id", "users_2", "user_id", &users).await);
        let listed = listed.await?;
        if listed.len() == users.len() {
            continue;
        }
        let listed: Vec<UserId> = listed
            .iter()
            .map(|row| row.get("user_id"))
            .collect::<StoreResult<_>>()?;
        let unlisted = Vec::from_iter(users.iter().filter(|user| !listed.contains(user)));
        for (user, bytes) in redis.records(&unlisted).await? {
            let leftover = Leftover {
                reason: Reason::DamagedRecord,
                shard: 0,
                name: format!("record of {user}"),
                user: Some(user),
                bytes: &bytes,
            };
            let storing = sql.write(async |db| match formats::decode_record(&bytes) {
                Ok(old) => list_user(db, user, old.incarnation).await,
                Err(_) => leftover.keep(db).await,
            });
            storing.await?;
        }
    }
    Ok(())
}

async fn list_user(db: &mut Db<'_>, user: &UserId, incarnation: Incarnation) -> StoreResult<()> {
    const INSERT: &str = "INSERT INTO users_2 (user_id, number, life, revision, name, named, \
        streak, streak_until, month_days, month_until, longest, points, oldest_open, \
        oldest_archived) VALUES ($1, $2, $3, 0, '', 0, 0, 0, 0, 0, 0, 0, 0, 0)";
    if outbox::is_erased(db, incarnation).await? {
        return Ok(());
    }
    tracing::warn!(%user, "only Redis had this user, so their ledger lacks events; see `daybit verify`");
    let number = db.take_user_number();
    let insert = db.statement(INSERT);
    insert
        .bind(user)
        .bind(number)
        .bind(incarnation.0)
        .run()
        .await?;
    Ok(())
}

impl Upgrade<'_> {
    pub(super) async fn convert_users(&self, redis: &OldRedis) -> StoreResult<()> {
        const ADVANCE: &str = "UPDATE installation SET upgraded_through = $1";
        let sql = self.sql;
        let rules = self.config.base_rules();
        let mut progress = ProgressLog::of("converting users");
        let forked = leftovers::forked_users(sql).await?;
        let mut after = last_converted(sql).await?.unwrap_or(UserNumber(0));
        loop {
            let rows = sql.read(async |db| old_rows(db, after).await).await?;
            let found = newest_records(sql, redis, &rows, &forked).await?;
            after = rows.last().map_or(after, |row| row.number);
            let storing = sql.write(async |db| {
                self.store_users(db, &rows, found, &rules).await?;
                db.statement(ADVANCE).bind(after).run().await
            });
            storing.await?;
            if rows.is_empty() {
                return Ok(());
            }
            progress.add(rows.len());
        }
    }

    async fn store_users(
        &self,
        db: &mut Db<'_>,
        rows: &[OldRow],
        found: Vec<NewestRecord>,
        rules: &Rules,
    ) -> StoreResult<()> {
        let incarnations = Vec::from_iter(rows.iter().map(|row| row.incarnation.0));
        let mut shelved = HashMap::<Incarnation, Vec<Row>>::new();
        for row in db
            .look_up(
                "life, track, progress",
                "shelved_tracks",
                "life",
                incarnations.clone(),
            )
            .await?
        {
            shelved
                .entry(Incarnation(row.get("life")?))
                .or_default()
                .push(row);
        }
        let mut archive = archived_months(db, incarnations).await?;

        let mut records = Vec::with_capacity(rows.len());
        let mut unlisted = Vec::new();
        for (row, found) in rows.iter().zip(found) {
            if let Some(bytes) = &found.unreadable {
                row.leftover(Reason::DamagedRecord, "record", bytes)
                    .keep(db)
                    .await?;
            }
            let mut old = found.old.unwrap_or_else(|| {
                tracing::warn!(user = %row.user, "neither store has this user's record; see `daybit verify`");
                OldRecord::blank(row.incarnation, row.revision)
            });
            for shelved in shelved.remove(&row.incarnation).unwrap_or_default() {
                let track: TrackId = shelved.get("track")?;
                let bytes: Vec<u8> = shelved.get("progress")?;
                if old.add_shelved(track, &bytes).is_err() {
                    row.leftover(Reason::DamagedTrack, &track, &bytes)
                        .keep(db)
                        .await?;
                }
            }
            records.push(whole_record(db, row, old, &mut archive).await?);
            unlisted.extend((!found.is_listed).then_some(UserChange {
                number: row.number,
                change_type: ChangeType::Stored,
                days: Vec::new(),
            }));
        }
        let listing = |(row, record)| self.listing(row, record, rules);
        let listings = Vec::from_iter(rows.iter().zip(&records).map(listing));
        let users = rows.iter().zip(&records).zip(&listings);
        let new_rows = users.map(|((row, record), listing)| NewUserRow {
            number: row.number,
            user: &row.user,
            record,
            listing,
            is_restoring: false,
        });
        store_user_rows(db, &Vec::from_iter(new_rows)).await?;
        // Logging a batch makes the boards recompute these users.
        if !unlisted.is_empty() {
            log_batch(db, unlisted.iter()).await?;
        }
        Ok(())
    }

    fn listing(&self, row: &OldRow, record: &Record, rules: &Rules) -> DirectoryColumns {
        let default = record.tracks.get(&TrackId::DEFAULT);
        let last_checked = default.and_then(|progress| progress.history.totals().last_checked);
        let end_of = |day: Day| {
            let now = day.utc_start().to_date_time();
            let clock = record.settings.clock(rules);
            Moment {
                now,
                zones: self.zones,
            }
            .time_on(day.plus(1), clock.day_start.into(), clock)
        };
        DirectoryColumns {
            name: Some(row.name.clone()).filter(|name| !name.is_empty()),
            streak: row.streak,
            checked_until: last_checked.map(end_of),
        }
    }
}

async fn archived_months(db: &mut Db<'_>, incarnations: Vec<i64>) -> StoreResult<Archive> {
    let of_default = format!("{MARKS}, 'default' AS track");
    let mut rows = db
        .look_up(&of_default, "archive", "life", incarnations.clone())
        .await?;
    rows.extend(
        db.look_up(
            &format!("{MARKS}, track"),
            "track_archive",
            "life",
            incarnations,
        )
        .await?,
    );
    let mut archive = Archive::new();
    for row in rows {
        let month = row.get("month")?;
        let days = |column| StoreResult::Ok(DaySet::whole(month).intersection(row.get(column)?));
        let marks = MonthMarks {
            checked: days("checked")?,
            made_up: days("made_up")?,
            frozen: days("frozen")?,
            frozen_free: days("frozen_free")?,
            revoked: days("revoked")?,
            excuses: Excuses {
                rest: days("rest_days")?,
                paused: days("paused")?,
                off: days("days_off")?,
            },
        };
        let key = (Incarnation(row.get("life")?), row.get("track")?);
        archive.entry(key).or_default().push((month, marks));
    }
    Ok(archive)
}

async fn whole_record(
    db: &mut Db<'_>,
    row: &OldRow,
    mut old: OldRecord,
    archive: &mut Archive,
) -> StoreResult<Record> {
    for track in old.record.track_ids() {
        let archived = archive
            .remove(&(old.incarnation, track))
            .unwrap_or_default();
        let forgotten = old.forgotten.get(&track).copied().unwrap_or_default();
        let progress = old
            .record
            .tracks
            .get_mut(&track)
            .expect("it is one of its tracks");
        if let Some(whole) = whole_history(forgotten, archived.clone(), &progress.history) {
            progress.history = whole;
        } else {
            let months = serde_json::to_vec(&archived).expect("it is plain JSON");
            let what = format!("months in {track}");
            row.leftover(Reason::PartOfArchive, &what, &months)
                .keep(db)
                .await?;
        }
        progress.history_start = HistoryStart::of(&progress.history);
    }
    let has_amounts = |progress: &TrackRecord| !progress.activity.all().is_empty();
    if old.record.tracks.values().any(has_amounts) {
        let events = readable_events(db, row.number).await?;
        OldAmounts::of(&events).fill(&mut old.record);
    }
    Ok(old.record)
}

/// Joins the archived months and the open ones. `None` unless the archived months add up to the
/// summary, because using them would then change the streak.
fn whole_history(
    forgotten: Summary,
    mut archived: Vec<(Month, MonthMarks)>,
    open: &History,
) -> Option<History> {
    archived.retain(|(month, _)| !open.is_open(*month));
    archived.extend(open.months());
    let mut whole = History::new(forgotten, archived);
    whole.count_by(open.week_rule());
    let mut refolded = whole.clone();
    refolded.summarize_before(open.summary().until);
    (refolded.summary() == open.summary()).then_some(whole)
}
