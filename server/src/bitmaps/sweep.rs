//! Removing from Redis what it is no longer to hold: old months, absent users, and whatever SQL does
//! not know. Each key is judged by its user's row, so no day that SQL has is lost.

use std::collections::{BTreeMap, HashMap};

use daybit_shared::wire::UserId;

use super::Cache;
use super::policy::Scope;
use super::redis::{Image, KeyKind, MonthAction, RecordWrite, ScanCursor, UserKey};
use crate::records::{Record, load_users_and_batch};
use crate::support::store_error::StoreResult;

#[derive(Default)]
pub(crate) struct Swept {
    pub(crate) months: u64,
    /// Those whose months they were.
    pub(crate) users: u64,
    is_overtaken: bool,
    pub(crate) next: Option<ScanCursor>,
}

impl Cache {
    /// Takes one page of Redis's keys.
    pub(crate) async fn sweep(&self, cursor: ScanCursor) -> StoreResult<Swept> {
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
        Ok(Swept { next, ..swept })
    }

    /// Makes each of these keys what SQL says, or removes it.
    pub(crate) async fn rewrite(&self, keys: Vec<UserKey>) -> StoreResult<Swept> {
        let mut keys_by_user = BTreeMap::<UserId, Vec<KeyKind>>::new();
        for key in keys {
            keys_by_user.entry(key.user).or_default().push(key.kind);
        }
        if keys_by_user.is_empty() {
            return Ok(Swept::default());
        }
        let users = Vec::from_iter(keys_by_user.keys());
        let (rows, batch) = load_users_and_batch(&self.sql, &users).await?;
        let records: HashMap<_, _> = rows.iter().map(|row| (&row.user, row.record())).collect();

        let scope = self.scope();
        let mut images = Vec::new();
        for (user, keys) in &keys_by_user {
            // Redis may be all that is left of a damaged user.
            if let Ok(record) = records.get(user).map(Result::as_ref).transpose() {
                images.extend(image_for_keys(&scope, user, record, keys));
            }
        }
        let redis = self.redis().await?;
        let applied = redis
            .apply(batch, &images, self.horizons.retired_bitmap_ttl)
            .await;
        let swept = Swept {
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
        let first_day = self.scope().first_counted_day();
        for found in redis.marks().await {
            let found = found?;
            if found.mark.is_some_and(|mark| mark.first_day < first_day) {
                redis.drop_day_bitmaps(found.shard, first_day).await?;
            }
        }
        Ok(())
    }
}

/// `None` if these keys are only bitmaps that are to stay.
fn image_for_keys(
    scope: &Scope,
    user: &UserId,
    record: Option<&Record>,
    keys: &[KeyKind],
) -> Option<Image> {
    let mut image = scope.image(user, record, &[]);
    if record.is_none() {
        image.record = RecordWrite::Remove;
    }
    let mut is_needed = false;
    for &key in keys {
        let KeyKind::Month(track, month) = key else {
            is_needed = true;
            continue;
        };
        let progress = record.and_then(|record| record.tracks.get(&track));
        let has_days =
            progress.is_some_and(|progress| !progress.history.marks(month).checked.is_empty());
        let action = if has_days {
            MonthAction::Retire
        } else {
            MonthAction::Delete
        };
        is_needed |= image.add_unless_written(track, month, action);
    }
    is_needed.then_some(image)
}
