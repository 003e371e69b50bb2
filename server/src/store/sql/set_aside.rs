//! Outbox entries that cannot be read. They are kept as they came, out of the drain's way.

use super::{Sql, statement::NewRow};
use crate::store::StoreResult;
use crate::store::redis::{Shard, Waiting};

pub(crate) struct SetAsideEntry {
    pub(crate) shard: Shard,
    pub(crate) id: String,
}

impl Sql {
    pub(crate) async fn set_entries_aside(&self, entries: &[&Waiting]) -> StoreResult<()> {
        let ids: Vec<_> = entries.iter().map(|entry| entry.id.to_string()).collect();
        let mut rows: Vec<NewRow<'_, 3>> = Vec::new();
        for (entry, id) in entries.iter().zip(&ids) {
            rows.push([
                ("shard", entry.shard.into()),
                ("entry_id", id.as_str().into()),
                ("bytes", Some(entry.bytes.as_slice()).into()),
            ]);
        }
        let insert = "INSERT INTO set_aside_entries {ROWS} ON CONFLICT DO NOTHING";
        self.write(async |db| db.insert(insert, &rows).await)
            .await?;
        Ok(())
    }

    pub(crate) async fn set_aside_entries(&self, limit: u32) -> StoreResult<Vec<SetAsideEntry>> {
        const SELECT: &str =
            "SELECT shard, entry_id FROM set_aside_entries ORDER BY shard, entry_id LIMIT $1";
        let mut entries = Vec::new();
        for row in self
            .read(async |db| db.statement(SELECT).bind(limit).rows().await)
            .await?
        {
            entries.push(SetAsideEntry {
                shard: row.get("shard")?,
                id: row.get("entry_id")?,
            });
        }
        Ok(entries)
    }

    pub(crate) async fn count_set_aside_entries(&self) -> StoreResult<u64> {
        const COUNT: &str = "SELECT COUNT(*) AS entries FROM set_aside_entries";
        self.read(async |db| db.statement(COUNT).row().await?.get("entries"))
            .await
    }

    pub(crate) async fn discard_set_aside_entry(&self, entry: &SetAsideEntry) -> StoreResult<()> {
        const DELETE: &str = "DELETE FROM set_aside_entries WHERE shard = $1 AND entry_id = $2";
        self.write(async |db| {
            db.statement(DELETE)
                .bind(entry.shard)
                .bind(entry.id.as_str())
                .run()
                .await
        })
        .await?;
        Ok(())
    }
}
