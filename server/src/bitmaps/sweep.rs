//! Removes the keys that Redis should no longer hold: old months, inactive users, and users whom
//! SQL does not know. Each key is compared with its user's row, so no day that SQL has is lost.

use std::collections::{BTreeMap, HashMap};

use daybit_shared::wire::UserId;

use super::Cache;
use super::policy::CachePolicy;
use super::redis::{CacheEntry, KeyKind, MonthAction, RecordWrite, ScanCursor, UserKey};
use crate::records::{Record, load_users_and_batch};
use crate::support::store_error::StoreResult;

#[derive(Default)]
pub(crate) struct SweepResult {
    pub(crate) months: u64,
    /// How many users those months belonged to.
    pub(crate) users: u64,
    is_overtaken: bool,
    pub(crate) next: Option<ScanCursor>,
}

impl Cache {
    /// Sweeps one page of Redis's keys.
    pub(crate) async fn sweep(&self, cursor: ScanCursor) -> StoreResult<SweepResult> {
        let page = self.redis().await?.scan(cursor).await?;
        let keys = page
            .keys
            .iter()
            .filter_map(|(_, name)| UserKey::parse(name));
        let swept = self.rewrite(keys.collect()).await?;
        let next = if swept.is_overtaken {
            Some(cursor)
        } else {
            page.next
        };
        Ok(SweepResult { next, ..swept })
    }

    /// Rewrites each of these keys from SQL, or removes it.
    pub(crate) async fn rewrite(&self, keys: Vec<UserKey>) -> StoreResult<SweepResult> {
        let mut keys_by_user = BTreeMap::<UserId, Vec<KeyKind>>::new();
        for key in keys {
            keys_by_user.entry(key.user).or_default().push(key.kind);
        }
        if keys_by_user.is_empty() {
            return Ok(SweepResult::default());
        }
        let users = Vec::from_iter(keys_by_user.keys());
        let (rows, batch) = load_users_and_batch(&self.sql, &users).await?;
        let records: HashMap<_, _> = rows.iter().map(|row| (&row.user, row.record())).collect();

        let policy = self.policy();
        let mut entries = Vec::new();
        for (user, keys) in &keys_by_user {
            // A user with a damaged record is skipped, since Redis may hold the only readable copy.
            if let Ok(record) = records.get(user).map(Result::as_ref).transpose() {
                entries.extend(entry_for_keys(&policy, user, record, keys));
            }
        }
        let redis = self.redis().await?;
        let applied = redis
            .apply(batch, &entries, self.retention_policy.retired_bitmap_ttl)
            .await;
        let swept = SweepResult {
            months: applied.months_retired,
            users: applied.users_with_retired_months,
            is_overtaken: applied.is_overtaken,
            next: None,
        };
        applied.error.map_or(Ok(swept), Err)
    }

    /// Drops the day bitmaps that no figure reaches any more.
    pub(crate) async fn drop_old_days(&self) -> StoreResult<()> {
        let redis = self.redis().await?;
        let first_day = self.policy().first_counted_day();
        for status in redis.shard_statuses().await {
            let status = status?;
            if status
                .cursor
                .is_some_and(|cursor| cursor.first_day < first_day)
            {
                redis.drop_day_bitmaps(status.shard, first_day).await?;
            }
        }
        Ok(())
    }
}

/// The cache entry that brings these keys in line with SQL. `None` if they are all bitmaps that
/// should stay.
fn entry_for_keys(
    policy: &CachePolicy,
    user: &UserId,
    record: Option<&Record>,
    keys: &[KeyKind],
) -> Option<CacheEntry> {
    let mut entry = policy.entry(user, record, &[]);
    if record.is_none() {
        entry.record = RecordWrite::Remove;
    }
    let mut is_needed = false;
    for &key in keys {
        let KeyKind::Month(track, month) = key else {
            is_needed = true;
            continue;
        };
        let track_record = record.and_then(|record| record.tracks.get(&track));
        let has_days = track_record
            .is_some_and(|track_record| !track_record.history.marks(month).checked.is_empty());
        let action = if has_days {
            MonthAction::Retire
        } else {
            MonthAction::Delete
        };
        is_needed |= entry.add_unless_written(track, month, action);
    }
    is_needed.then_some(entry)
}
