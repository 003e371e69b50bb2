//! Dropping old events. Their sums are carried, so that a ledger still adds up to its balances.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Timestamp, wire::UserId};

use super::Sql;
use super::cell::Row;
use super::statement::{Db, NewRow};
use crate::store::{Position, StoreResult};

const POSITIONS_PER_STRETCH: i64 = 10_000;

pub(crate) struct ForgottenStretch {
    pub(crate) events: u64,
    /// Where to go on.
    pub(crate) last: Position,
}

impl Sql {
    /// The sum of the user's forgotten events.
    pub(crate) async fn carried(&self, user: &UserId) -> StoreResult<Amounts> {
        const SELECT: &str = "SELECT points, freezes, cards FROM carried WHERE user_id = $1";
        match self
            .read(async |db| db.statement(SELECT).bind(user).optional_row().await)
            .await?
        {
            Some(row) => read_amounts(&row),
            None => Ok(Amounts::default()),
        }
    }

    /// Drops the events from before a time among the next stretch of positions, if there is one.
    pub(crate) async fn forget_events(
        &self,
        before: Timestamp,
        after: Position,
    ) -> StoreResult<Option<ForgottenStretch>> {
        const FIRST: &str =
            "SELECT position FROM events WHERE position > $1 ORDER BY position LIMIT 1";
        const FORGET: &str = "DELETE FROM events WHERE position BETWEEN $1 AND $2 AND at < $3 \
                              RETURNING user_id, points, freezes, cards";
        const ORPHANS: &str = "DELETE FROM deliveries WHERE position BETWEEN $1 AND $2 \
            AND NOT EXISTS (SELECT 1 FROM events WHERE events.position = deliveries.position)";
        self.write(async |db| {
            let Some(row) = db.statement(FIRST).bind(after).optional_row().await? else {
                return Ok(None);
            };
            let first: Position = row.get("position")?;
            let last = Position(first.0 + POSITIONS_PER_STRETCH);
            let dropped = db
                .statement(FORGET)
                .bind(first)
                .bind(last)
                .bind(before)
                .rows()
                .await?;
            if !dropped.is_empty() {
                carry(db, &dropped).await?;
                db.statement(ORPHANS).bind(first).bind(last).run().await?;
            }
            Ok(Some(ForgottenStretch {
                events: dropped.len() as u64,
                last,
            }))
        })
        .await
    }
}

async fn carry(db: &mut Db<'_>, dropped: &[Row]) -> StoreResult<()> {
    const ADD: &str = "INSERT INTO carried {ROWS} ON CONFLICT (user_id) DO UPDATE SET \
                       points = carried.points + excluded.points, \
                       freezes = carried.freezes + excluded.freezes, \
                       cards = carried.cards + excluded.cards";
    let mut sums = BTreeMap::<UserId, Amounts>::new();
    for event in dropped {
        let sum = sums.entry(event.get("user_id")?).or_default();
        *sum = sum.plus(read_amounts(event)?);
    }
    sums.retain(|_, sum| *sum != Amounts::default());
    let rows: Vec<_> = sums
        .iter()
        .map(|(user, sum)| carried_row(user, *sum))
        .collect();
    db.insert(ADD, &rows).await?;
    Ok(())
}

pub(super) fn carried_row(user: &UserId, sum: Amounts) -> NewRow<'_, 4> {
    [
        ("user_id", user.into()),
        ("points", sum.points.into()),
        ("freezes", sum.freezes.into()),
        ("cards", sum.cards.into()),
    ]
}

fn read_amounts(row: &Row) -> StoreResult<Amounts> {
    Ok(Amounts {
        points: row.get("points")?,
        freezes: row.get("freezes")?,
        cards: row.get("cards")?,
    })
}
