//! Reading the ledger.

use daybit_shared::Revision;
use daybit_shared::wire::{Event, UserId};

use super::{Sql, cell::Row};
use crate::store::format::v1;
use crate::store::{Position, Positioned, Store, StoreResult};

/// An erasure's event outlives its user, and is no part of the next one's ledger.
const OF_USER: &str =
    "SELECT position, body FROM events WHERE user_id = $1 AND kind <> 'user.erased'";

impl Sql {
    /// Every user's events, oldest first.
    pub(crate) async fn feed(
        &self,
        after: Position,
        limit: u32,
    ) -> StoreResult<Vec<Positioned<Event>>> {
        const SELECT: &str =
            "SELECT position, body FROM events WHERE position > $1 ORDER BY position LIMIT $2";
        self.read(async |db| {
            read_events(&db.statement(SELECT).bind(after).bind(limit).rows().await?)
        })
        .await
    }

    /// A user's events, oldest first.
    pub(crate) async fn ledger_after(
        &self,
        user: &UserId,
        after: Position,
        limit: u32,
    ) -> StoreResult<Vec<Positioned<Event>>> {
        let select = format!("{OF_USER} AND position > $2 ORDER BY position LIMIT $3");
        self.read(async |db| {
            read_events(
                &db.statement(select)
                    .bind(user)
                    .bind(after)
                    .bind(limit)
                    .rows()
                    .await?,
            )
        })
        .await
    }

    /// A user's events, newest first.
    pub(crate) async fn ledger_before(
        &self,
        user: &UserId,
        before: Option<Position>,
        limit: u32,
    ) -> StoreResult<Vec<Positioned<Event>>> {
        let select = format!("{OF_USER} AND position < $2 ORDER BY position DESC LIMIT $3");
        let before = before.unwrap_or(Position(i64::MAX));
        self.read(async |db| {
            read_events(
                &db.statement(select)
                    .bind(user)
                    .bind(before)
                    .bind(limit)
                    .rows()
                    .await?,
            )
        })
        .await
    }

    /// All of a user's events that were written at or before `revision`, oldest first.
    pub(crate) async fn ledger_through(
        &self,
        user: &UserId,
        revision: Revision,
    ) -> StoreResult<Vec<Event>> {
        let select = format!("{OF_USER} AND revision <= $2 ORDER BY position");
        let rows = self
            .read(async |db| db.statement(select).bind(user).bind(revision).rows().await)
            .await?;
        rows.iter().map(read_event).collect()
    }
}

pub(super) fn read_event(row: &Row) -> StoreResult<Event> {
    let body: String = row.get("body")?;
    v1::decode_event(&body).map_err(|error| error.about(Store::Sql, "an event"))
}

fn read_events(rows: &[Row]) -> StoreResult<Vec<Positioned<Event>>> {
    let positioned = |row: &Row| {
        Ok(Positioned {
            position: row.get("position")?,
            item: read_event(row)?,
        })
    };
    rows.iter().map(positioned).collect()
}
