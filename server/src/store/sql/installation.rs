//! The one row that says whose database this is, and where its feed ends.

use anyhow::Context;
use sqlx::Connection;

use super::{DatabaseUrl, Sql, cell::Row, statement::Db, user_rows::UserNumber};
use crate::clock::RealTime;
use crate::store::ids::InstallationId;
use crate::store::{Position, StoreResult};

/// 2026-01-01. Counting from there keeps a position within six bytes for decades.
const FEED_EPOCH_MILLIS: i64 = 1_767_225_600_000;

/// More events than the ledger can take in that time.
const POSITIONS_PER_MILLISECOND: i64 = 64;

pub(in crate::store) struct Installation {
    pub(in crate::store) id: InstallationId,
    /// Whether a Redis has been given this id.
    pub(in crate::store) is_claimed: bool,
}

impl Sql {
    /// Changes nothing. `None` if the database is new, or has been upgraded already.
    pub(in crate::store) async fn installation_of_format_1(
        url: &DatabaseUrl,
    ) -> anyhow::Result<Option<Installation>> {
        const SELECT: &str = "SELECT id, claimed FROM installation WHERE id <> ''";
        let mut connection = url.connect().await?;
        let found = sqlx::query(SELECT).fetch_optional(&mut connection).await;
        connection.close().await?;

        let row = match found {
            Ok(Some(row)) => Row(row),
            Ok(None) => return Ok(None),
            Err(error) if url.dialect.is_unknown_name(&error) => return Ok(None),
            Err(error) => return Err(error).context("cannot read the database"),
        };
        Ok(Some(Installation {
            id: InstallationId(row.get("id")?),
            is_claimed: row.get("claimed")?,
        }))
    }

    /// A new database gets its id here.
    pub(in crate::store) async fn installation(&self) -> StoreResult<Installation> {
        let proposed = InstallationId::random();
        self.write(async |db| {
            db.statement("UPDATE installation SET id = $1 WHERE id = ''")
                .bind(proposed.0.as_str())
                .run()
                .await?;
            let row = db
                .statement("SELECT id, is_claimed FROM installation")
                .row()
                .await?;
            Ok(Installation {
                id: InstallationId(row.get("id")?),
                is_claimed: row.get("is_claimed")?,
            })
        })
        .await
    }

    /// A new database gets it here.
    pub(crate) async fn dice_key(&self) -> StoreResult<Vec<u8>> {
        const SET: &str = "UPDATE installation SET dice_key = COALESCE(dice_key, $1) \
                           RETURNING dice_key";
        let proposed: [u8; 32] = rand::random();
        self.write(async |db| {
            let set = db.statement(SET).bind(Some(proposed.as_slice()));
            set.row().await?.get("dice_key")
        })
        .await
    }

    /// For a Redis that was not this database's until now.
    pub(in crate::store) async fn begin_adopting(&self) -> StoreResult<()> {
        const BEGIN: &str = "UPDATE installation SET is_adopting = 1, joined_at = $1";
        self.write(async |db| db.statement(BEGIN).bind(RealTime::now()).run().await)
            .await?;
        Ok(())
    }

    pub(crate) async fn is_adopting(&self) -> StoreResult<bool> {
        const SELECT: &str = "SELECT is_adopting FROM installation";
        self.read(async |db| db.statement(SELECT).row().await?.get("is_adopting"))
            .await
    }

    pub(crate) async fn finish_adopting(&self) -> StoreResult<()> {
        const FINISH: &str = "UPDATE installation SET is_adopting = 0";
        self.write(async |db| db.statement(FINISH).run().await)
            .await?;
        Ok(())
    }

    pub(in crate::store) async fn mark_claimed(&self) -> StoreResult<()> {
        self.write(async |db| {
            db.statement("UPDATE installation SET is_claimed = 1")
                .run()
                .await
        })
        .await?;
        Ok(())
    }

    /// Whether an event that is yet to come could get this position, or one before it.
    pub(crate) async fn is_ahead_of_feed(&self, position: Position) -> StoreResult<bool> {
        if position <= position_by_time() {
            return Ok(false);
        }
        let end = self.read(async |db| last_position(db).await).await?;
        Ok(position > end)
    }
}

/// Every transaction that writes starts with this, so they commit one at a time.
pub(super) async fn take_write_lock(db: &mut Db<'_>) -> StoreResult<()> {
    db.statement("UPDATE installation SET last_position = last_position")
        .run()
        .await?;
    Ok(())
}

/// The newest position in the feed.
pub(super) async fn last_position(db: &mut Db<'_>) -> StoreResult<Position> {
    let row = db
        .statement("SELECT last_position FROM installation")
        .row()
        .await?;
    row.get("last_position")
}

/// Every position that is handed out from now on lies beyond this one.
fn position_by_time() -> Position {
    let millis = RealTime::now().unix_millis() - FEED_EPOCH_MILLIS;
    Position(millis * POSITIONS_PER_MILLISECOND)
}

/// Hands out the next positions in the feed.
///
/// They keep up with real time. So a database that is switched to an earlier copy does not hand out
/// again those that a reader has passed.
pub(super) async fn take_positions(
    db: &mut Db<'_>,
    count: usize,
) -> StoreResult<impl Iterator<Item = Position> + use<>> {
    let before = last_position(db).await?.max(position_by_time()).0;
    let last = before + count as i64;
    db.statement("UPDATE installation SET last_position = $1")
        .bind(last)
        .run()
        .await?;
    Ok((before + 1..=last).map(Position))
}

pub(super) async fn take_user_numbers(
    db: &mut Db<'_>,
    count: usize,
) -> StoreResult<impl Iterator<Item = UserNumber> + use<>> {
    const TAKE: &str = "UPDATE installation SET last_user_number = last_user_number + $1 \
                        RETURNING last_user_number";
    let count = count as i64;
    let last: i64 = db
        .statement(TAKE)
        .bind(count)
        .row()
        .await?
        .get("last_user_number")?;
    Ok((last - count + 1..=last).map(UserNumber))
}
