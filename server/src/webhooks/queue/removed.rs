//! Endpoints that have left the configuration. Each keeps the events that it is owed, until it is
//! configured again, or an operator moves or discards them.

use daybit_shared::EventType;

use super::endpoints::{Unread, queue_chunk};
use super::user_queues::{RETURNING_QUEUES, reset_heads};
use crate::db::{Db, Position, Sql};
use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};

const DELIVERIES_PER_CHUNK: u32 = 500;

pub(crate) struct Removed {
    pub(crate) name: String,
    /// It is owed no event after this one.
    pub(crate) removed_at: Position,
    queued_through: Position,
    /// Every kind if an earlier release registered it.
    kinds: Vec<EventType>,
}

impl Removed {
    /// Queues a chunk of the events that it was never sent. Returns false if there were none left.
    async fn queue_some(&self, db: &mut Db<'_>) -> StoreResult<bool> {
        if self.queued_through >= self.removed_at {
            return Ok(false);
        }
        let unread = Unread {
            after: self.queued_through,
            through: self.removed_at,
        };
        queue_chunk(db, &self.name, &self.kinds, &unread).await?;
        Ok(true)
    }
}

/// Queues all that the removed endpoints are owed.
pub(crate) async fn queue_for_removed(sql: &Sql) -> StoreResult<()> {
    let queue_some = async |db: &mut Db<'_>| {
        let mut has_queued = false;
        for removed in load_removed(db).await? {
            has_queued |= removed.queue_some(db).await?;
        }
        Ok(has_queued)
    };
    while sql.write(queue_some).await? {}
    Ok(())
}

pub(crate) async fn mark_removed(db: &mut Db<'_>, endpoint: &str) -> StoreResult<()> {
    const MARK: &str = "UPDATE endpoints SET removed_at = (SELECT feed_end FROM installation) \
                        WHERE name = $1 AND removed_at IS NULL";
    db.statement(MARK).bind(endpoint).run().await?;
    Ok(())
}

/// Leaves out an endpoint to which a server with an earlier configuration is still sending.
pub(crate) async fn load_removed(db: &mut Db<'_>) -> StoreResult<Vec<Removed>> {
    const SELECT: &str = "SELECT name, removed_at, queued_through, types FROM endpoints \
                          WHERE removed_at IS NOT NULL AND lease_until <= $1 ORDER BY name";
    let mut removed = Vec::new();
    for row in db.statement(SELECT).bind(RealTime::now()).rows().await? {
        let types: Option<String> = row.get("types")?;
        let kinds = types.map(|types| serde_json::from_str(&types)).transpose();
        let kinds = kinds.map_err(|_| Store::Sql.damaged("an endpoint's types cannot be read"))?;
        removed.push(Removed {
            kinds: kinds.unwrap_or_else(|| EventType::ALL.into()),
            name: row.get("name")?,
            removed_at: row.get("removed_at")?,
            queued_through: row.get("queued_through")?,
        });
    }
    Ok(removed)
}

/// Gives a removed endpoint's events to the heir, or discards them if there is none, and then drops
/// the endpoint. Returns how many deliveries it had.
pub(crate) async fn drop_removed(
    sql: &Sql,
    endpoint: &str,
    heir: Option<&str>,
) -> StoreResult<u64> {
    let mut total = 0;
    while let Some(count) = sql
        .write(async |db| drop_chunk(db, endpoint, heir).await)
        .await?
    {
        total += count;
    }
    Ok(total)
}

/// Returns how many deliveries it took, or `None` if there is no such removed endpoint any more.
async fn drop_chunk(
    db: &mut Db<'_>,
    endpoint: &str,
    heir: Option<&str>,
) -> StoreResult<Option<u64>> {
    const FIRST_CHUNK: &str = "FROM deliveries WHERE endpoint = $1 ORDER BY position LIMIT $2";
    const DROP: &str = "DELETE FROM endpoints WHERE name = $1";
    let removed = load_removed(db).await?;
    let Some(removed) = removed.iter().find(|removed| removed.name == endpoint) else {
        return Ok(None);
    };
    if let Some(heir) = heir {
        if removed.queue_some(db).await? {
            return Ok(Some(0));
        }
        let copy = db.statement(format!(
            "INSERT INTO deliveries \
             (endpoint, position, user_id, attempts, due_at, set_aside, error) \
             SELECT $3, position, user_id, 0, 0, 0, '' {FIRST_CHUNK} \
             ON CONFLICT DO NOTHING {RETURNING_QUEUES}"
        ));
        let copy = copy.bind(endpoint).bind(DELIVERIES_PER_CHUNK).bind(heir);
        let copied = copy.rows().await?;
        reset_heads(db, &copied).await?;
    }
    let delete = db.statement(format!(
        "DELETE FROM deliveries WHERE endpoint = $1 \
         AND position IN (SELECT position {FIRST_CHUNK})"
    ));
    let count = delete
        .bind(endpoint)
        .bind(DELIVERIES_PER_CHUNK)
        .run()
        .await?;
    if count == 0 {
        db.statement(DROP).bind(endpoint).run().await?;
    }
    Ok(Some(count))
}
