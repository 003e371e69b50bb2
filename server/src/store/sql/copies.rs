//! What it takes to put users back in Redis.

use std::collections::HashMap;

use daybit_shared::{Marks, Month, TrackId, wire::UserId};

use super::archive::{ALL_MONTHS, read_month};
use super::cell::{Cell, Row};
use super::statement::{BEFORE_EVERY_ID, NewRow};
use super::{Sql, Tip, user_rows::read_tip};
use crate::store::redis::Shard;
use crate::store::{BitNumber, Incarnation, RecordCopy, RetiredId, StoreResult};

/// A bit number holds only in the Redis that gave it, and only if that has lost nothing since.
const SELECT: &str = "SELECT user_id, life, revision, version, record, \
    CASE WHEN committed_at >= (SELECT joined_at FROM installation) \
        AND NOT EXISTS (SELECT 1 FROM to_mend WHERE to_mend.user_id = users.user_id) \
        THEN bit_number END AS bit_number \
    FROM users";

type MonthsByTrack = HashMap<TrackId, Vec<(Month, Marks)>>;

pub(crate) struct ListedUser {
    pub(crate) user: UserId,
    pub(crate) tip: Tip,
    /// `None` unless it is sure to be theirs.
    pub(crate) bit: Option<BitNumber>,
    /// `None` until the upgrade from format 1 has reached them.
    pub(crate) record: Option<RecordCopy>,
}

impl Sql {
    pub(crate) async fn listed(&self, user: &UserId) -> StoreResult<Option<ListedUser>> {
        Ok(self.listed_among(&[user]).await?.remove(user))
    }

    /// Those of these users who have a row.
    pub(crate) async fn listed_among(
        &self,
        users: &[&UserId],
    ) -> StoreResult<HashMap<UserId, ListedUser>> {
        let select = format!("{SELECT} WHERE user_id IN ({{VALUES}})");
        let ids: Vec<_> = users.iter().map(|user| [Cell::from(*user)]).collect();
        let mut listed = HashMap::new();
        for row in self
            .read(async |db| db.with_values(&select, &ids).await)
            .await?
        {
            listed.insert(row.get("user_id")?, read_listed(&row)?);
        }
        Ok(listed)
    }

    /// In the byte order of their ids.
    pub(crate) async fn listed_after(
        &self,
        after: Option<&UserId>,
        limit: u32,
    ) -> StoreResult<Vec<ListedUser>> {
        let select = format!("{SELECT} WHERE user_id > $1 ORDER BY user_id LIMIT $2");
        let after = after.map_or(BEFORE_EVERY_ID, |user| user);
        let rows = self.read(async |db| db.statement(select).bind(after).bind(limit).rows().await);
        rows.await?.iter().map(read_listed).collect()
    }

    /// The archive's rows from `first` on, whether or not their records count them.
    pub(crate) async fn archived_among(
        &self,
        incarnations: &[Incarnation],
        first: Month,
    ) -> StoreResult<HashMap<Incarnation, MonthsByTrack>> {
        let select = format!(
            "SELECT * FROM {ALL_MONTHS} WHERE life IN ({{VALUES}}) AND month >= {}",
            first.index()
        );
        let values: Vec<_> = incarnations
            .iter()
            .map(|incarnation| [Cell::from(*incarnation)])
            .collect();
        let mut months = HashMap::<_, MonthsByTrack>::new();
        for row in self
            .read(async |db| db.with_values(&select, &values).await)
            .await?
        {
            months
                .entry(row.get("life")?)
                .or_default()
                .entry(row.get("track")?)
                .or_default()
                .push(read_month(&row)?);
        }
        Ok(months)
    }

    pub(crate) async fn store_bit_numbers(&self, bits: &[(&UserId, BitNumber)]) -> StoreResult<()> {
        let mut rows: Vec<NewRow<'_, 2>> = Vec::new();
        for &(user, bit) in bits {
            rows.push([("user_id", user.into()), ("bit_number", bit.into())]);
        }
        self.write(async |db| db.update("users", &rows).await).await
    }

    pub(crate) async fn is_erased(&self, incarnation: Incarnation) -> StoreResult<bool> {
        const SELECT: &str = "SELECT life FROM tombstones WHERE life = $1";
        let row = self.read(async |db| db.statement(SELECT).bind(incarnation).optional_row().await);
        Ok(row.await?.is_some())
    }

    pub(crate) async fn is_retired(&self, id: &RetiredId) -> StoreResult<bool> {
        const SELECT: &str = "SELECT digest FROM retired_ids WHERE digest = $1";
        let row = self.read(async |db| {
            db.statement(SELECT)
                .bind(id.digest.as_str())
                .optional_row()
                .await
        });
        Ok(row.await?.is_some())
    }

    /// In the order of their digests.
    pub(crate) async fn retired_ids(
        &self,
        after: Option<&RetiredId>,
        limit: u32,
    ) -> StoreResult<Vec<RetiredId>> {
        const SELECT: &str =
            "SELECT digest, shard FROM retired_ids WHERE digest > $1 ORDER BY digest LIMIT $2";
        let after = after.map_or(BEFORE_EVERY_ID, |id| &id.digest);
        let rows = self.read(async |db| db.statement(SELECT).bind(after).bind(limit).rows().await);
        let mut ids = Vec::new();
        for row in rows.await? {
            ids.push(RetiredId {
                shard: row.get::<Shard>("shard")?,
                digest: row.get("digest")?,
            });
        }
        Ok(ids)
    }
}

fn read_listed(row: &Row) -> StoreResult<ListedUser> {
    Ok(ListedUser {
        user: row.get("user_id")?,
        tip: read_tip(row)?,
        bit: row.get("bit_number")?,
        record: row.get::<Option<Vec<u8>>>("record")?.map(RecordCopy),
    })
}
