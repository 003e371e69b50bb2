//! The one row that says whose database this is, and where its feed ends.

use super::{Sql, statement::Db};
use crate::store::ids::InstallationId;
use crate::store::{Position, StoreResult};

pub(in crate::store) struct Installation {
    pub(in crate::store) id: InstallationId,
    /// Whether a Redis has been given this id.
    pub(in crate::store) is_claimed: bool,
}

impl Sql {
    /// A new database gets its id here.
    pub(in crate::store) async fn installation(&self) -> StoreResult<Installation> {
        let proposed = InstallationId::random();
        self.write(async |db| {
            db.statement("UPDATE installation SET id = $1 WHERE id = ''")
                .bind(proposed.0.as_str())
                .run()
                .await?;
            let row = db
                .statement("SELECT id, claimed FROM installation")
                .row()
                .await?;
            Ok(Installation {
                id: InstallationId(row.get("id")?),
                is_claimed: row.get("claimed")?,
            })
        })
        .await
    }

    pub(in crate::store) async fn mark_claimed(&self) -> StoreResult<()> {
        self.write(async |db| {
            db.statement("UPDATE installation SET claimed = 1")
                .run()
                .await
        })
        .await?;
        Ok(())
    }

    pub(crate) async fn check_readable(&self) -> StoreResult<()> {
        self.read(async |db| last_position(db).await).await?;
        Ok(())
    }
}

/// Every transaction that writes starts with this, so they commit one at a time.
pub(super) async fn take_write_lock(db: &mut Db<'_>) -> StoreResult<()> {
    db.statement("UPDATE installation SET claimed = claimed")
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

/// Hands out the next positions in the feed.
pub(super) async fn take_positions(
    db: &mut Db<'_>,
    count: u64,
) -> StoreResult<impl Iterator<Item = Position> + use<>> {
    let before = last_position(db).await?;
    db.statement("UPDATE installation SET last_position = last_position + $1")
        .bind(count)
        .run()
        .await?;
    Ok((before.0 + 1..).map(Position))
}
