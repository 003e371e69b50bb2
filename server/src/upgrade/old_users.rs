//! Reads a user as formats 1 and 2 left them: their row, and the newest record that either store has.

use std::collections::{BTreeMap, HashSet};

use daybit_shared::wire::UserId;
use daybit_shared::{History, MonthMarks, Revision, TrackId};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::events;
use super::formats::{self, Incarnation, OldRecord};
use super::leftovers::{Leftover, Reason};
use super::old_redis::OldRedis;
use crate::db::{Db, Row, Sql, UserNumber};
use crate::records::Expiring;
use crate::support::store_error::StoreResult;

const USERS_PER_STEP: u32 = 2000;
/// Each user may need a read of their whole ledger, which must not time out while it waits for a
/// connection.
const USERS_AT_ONCE: usize = 64;

/// A row of the old table `users_2`.
pub(super) struct OldRow {
    pub(super) user: UserId,
    pub(super) number: UserNumber,
    pub(super) incarnation: Incarnation,
    pub(super) revision: Revision,
    pub(super) name: String,
    pub(super) streak: Expiring,
    /// SQL's copy of the record. Format 1 kept none.
    copy: Option<Vec<u8>>,
}

/// The newest record that either store has of a user.
pub(super) struct NewestRecord {
    /// `None` if neither store has a record that can be read.
    pub(super) old: Option<OldRecord>,
    /// Whether the user's row, and so the boards, were written from this record.
    pub(super) is_listed: bool,
    /// The bytes of an unreadable record, if there is no readable one.
    pub(super) unreadable: Option<Vec<u8>>,
}

impl OldRow {
    pub(super) fn leftover<'a>(
        &'a self,
        reason: Reason,
        what: &str,
        bytes: &'a [u8],
    ) -> Leftover<'a> {
        Leftover {
            reason,
            shard: 0,
            name: format!("{what} of user {}", self.number.0),
            user: Some(&self.user),
            bytes,
        }
    }
}

pub(super) async fn old_rows(db: &mut Db<'_>, after: UserNumber) -> StoreResult<Vec<OldRow>> {
    const SELECT: &str = "SELECT user_id, number, life, revision, name, streak, streak_until, record \
                          FROM users_2 WHERE number > $1 ORDER BY number LIMIT $2";
    let read = |row: &Row| {
        Ok(OldRow {
            user: row.get("user_id")?,
            number: row.get("number")?,
            incarnation: Incarnation(row.get("life")?),
            revision: row.get("revision")?,
            name: row.get("name")?,
            streak: Expiring {
                value: row.get("streak")?,
                until: row.get("streak_until")?,
            },
            copy: row.get("record")?,
        })
    };
    let rows = db
        .statement(SELECT)
        .bind(after)
        .bind(USERS_PER_STEP)
        .rows()
        .await?;
    rows.iter().map(read).collect()
}

/// Finds each row's newest record. SQL's copy agrees with the ledger, so Redis's record is used
/// only if it is later or SQL has no copy.
pub(super) async fn newest_records(
    sql: &Sql,
    redis: &OldRedis,
    rows: &[OldRow],
    forked: &HashSet<UserId>,
) -> StoreResult<Vec<NewestRecord>> {
    let in_redis = redis
        .records(&Vec::from_iter(rows.iter().map(|row| &row.user)))
        .await?;
    let newest = async |row: &OldRow| {
        let copy = row
            .copy
            .as_deref()
            .and_then(|bytes| formats::decode_copy(bytes).ok());
        let bytes = in_redis.get(&row.user);
        let knows_more = |old: &OldRecord| {
            let is_later = old.incarnation == row.incarnation && old.record.revision > row.revision;
            copy.is_none() || (is_later && !forked.contains(&row.user))
        };
        let decoded = bytes.and_then(|bytes| formats::decode_record(bytes).ok());
        let Some(mut old) = decoded.filter(knows_more) else {
            return Ok(NewestRecord {
                is_listed: copy.is_some(),
                unreadable: bytes
                    .or(row.copy.as_ref())
                    .filter(|_| copy.is_none())
                    .cloned(),
                old: copy,
            });
        };
        if let Some(progress) = old.record.tracks.get_mut(&TrackId::DEFAULT) {
            progress.history = with_checked_days(sql, redis, row, &progress.history).await?;
        }
        StoreResult::Ok(NewestRecord {
            is_listed: old.record.revision == row.revision,
            unreadable: None,
            old: Some(old),
        })
    };
    let found = stream::iter(rows).map(newest).buffered(USERS_AT_ONCE);
    found.try_collect().await
}

/// Adds the default track's checked days, which a record in Redis left to the bitmaps. If a bitmap
/// has been evicted, its days come from the ledger.
async fn with_checked_days(
    sql: &Sql,
    redis: &OldRedis,
    row: &OldRow,
    recorded: &History,
) -> StoreResult<History> {
    let bitmaps = redis.bitmaps(&row.user, recorded.months()).await?;
    let mut in_ledger = BTreeMap::new();
    if bitmaps.contains(&None) {
        in_ledger = events::marks_in_ledger(sql, row.number).await?;
    }
    let mut months = Vec::new();
    for (&(month, others), bitmap) in recorded.months().iter().zip(bitmaps) {
        let from_ledger = in_ledger.remove(&month).unwrap_or_default();
        let checked = bitmap.unwrap_or(from_ledger.checked);
        let marks = MonthMarks {
            checked,
            made_up: others.made_up.intersection(checked),
            frozen: others.frozen.without(checked),
            frozen_free: others.frozen_free.without(checked),
            ..others
        };
        months.push((month, marks));
    }
    Ok(History::new(recorded.summary(), months))
}
