//! The change log: the table `batches`, which says whom each committed batch changed. Redis and the
//! leaderboards are kept up to date from it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::change::UserChange;
use super::format::{decode_changes, encode_changes};
use crate::db::{BatchId, Db, Position, Sql, UserNumber};
use crate::support::store_error::{Store, StoreResult};

/// How long a batch is kept. A shard of Redis that is further behind is rebuilt.
const KEPT_FOR: Duration = Duration::from_hours(7 * 24);
const BATCHES_PER_READ: u32 = 64;
const BATCHES_PER_TRIM: u32 = 500;

/// Consecutive batches of the change log.
pub(crate) struct LogRange {
    /// Oldest first, each with its batch's position.
    pub(crate) changes: Vec<(Position, UserChange)>,
    /// `None` if the range is empty.
    pub(crate) last_batch: Option<BatchId>,
}

impl LogRange {
    /// The numbers of the changed users, each once.
    pub(crate) fn numbers(&self) -> Vec<UserNumber> {
        let numbers = self.changes.iter().map(|(_, change)| change.number);
        Vec::from_iter(BTreeSet::from_iter(numbers))
    }
}

pub(crate) async fn log_batch<'c>(
    db: &mut Db<'_>,
    changes: impl Iterator<Item = &'c UserChange>,
) -> StoreResult<BatchId> {
    let batch = BatchId {
        position: db.take_positions(1).next().expect("it has taken one"),
        token: rand::random(),
    };
    db.locked_sequences().last_batch = batch;
    let bytes = encode_changes(changes);
    let row = [
        ("position", batch.position.into()),
        ("token", batch.token.into()),
        ("changes", Some(bytes.as_slice()).into()),
    ];
    db.defer("INSERT INTO batches {ROWS}", &[row]).await?;
    Ok(batch)
}

/// Reads whole batches after a position, until the weight of their changes reaches `enough`.
pub(crate) async fn read_log_after(
    db: &mut Db<'_>,
    after: Position,
    enough: usize,
) -> StoreResult<LogRange> {
    const SELECT: &str = "SELECT position, token, changes FROM batches WHERE position > $1 \
                          ORDER BY position LIMIT $2";
    let mut log = LogRange {
        changes: Vec::new(),
        last_batch: None,
    };
    let mut weight = 0;
    loop {
        let after = log.last_batch.map_or(after, |batch| batch.position);
        let select = db.statement(SELECT).bind(after).bind(BATCHES_PER_READ);
        let rows = select.rows().await?;
        for row in &rows {
            let position = row.get("position")?;
            let changes = decode_changes(&row.get::<Vec<u8>>("changes")?);
            let changes = changes.map_err(|error| error.about(Store::Sql, "a batch"))?;
            weight += changes.iter().map(UserChange::weight).sum::<usize>();
            let placed = changes.into_iter().map(|change| (position, change));
            log.changes.extend(placed);
            log.last_batch = Some(BatchId {
                position,
                token: row.get("token")?,
            });
            if weight >= enough {
                return Ok(log);
            }
        }
        if rows.len() < BATCHES_PER_READ as usize {
            return Ok(log);
        }
    }
}

/// Returns the given batches that are not in the change log.
pub(crate) async fn unknown_batches(
    db: &mut Db<'_>,
    mut batches: BTreeSet<BatchId>,
) -> StoreResult<BTreeSet<BatchId>> {
    let positions = Vec::from_iter(batches.iter().map(|batch| batch.position));
    let rows = db.look_up("position, token", "batches", "position", positions);
    for row in rows.await? {
        batches.remove(&BatchId {
            position: row.get("position")?,
            token: row.get("token")?,
        });
    }
    Ok(batches)
}

/// The position of the oldest batch in the change log.
pub(crate) async fn first_kept_batch(db: &mut Db<'_>) -> StoreResult<Position> {
    const SELECT: &str = "SELECT MIN(position) AS first FROM batches";
    db.statement(SELECT).row().await?.get("first")
}

/// Deletes some of the batches that are a week older than the last one that the leaderboards
/// include. Returns whether there were any.
pub(crate) async fn trim_log(sql: &Sql) -> StoreResult<bool> {
    const DELETE: &str = "DELETE FROM batches WHERE position IN \
        (SELECT position FROM batches WHERE position < $1 ORDER BY position LIMIT $2)";
    let before = sql.sequences().await?.boards_through.earlier_by(KEPT_FOR);
    if sql.read(async |db| first_kept_batch(db).await).await? >= before {
        return Ok(false);
    }
    let delete = async |db: &mut Db<'_>| {
        let delete = db.statement(DELETE).bind(before).bind(BATCHES_PER_TRIM);
        delete.run().await
    };
    Ok(sql.write(delete).await? > 0)
}
