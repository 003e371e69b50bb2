//! What a user's ledger lacks, so that it still adds up to their balances.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Day, Items, Revision, wire::UserId};

use super::Sql;
use super::cell::Row;
use super::statement::{Db, NewRow};
use crate::store::format::v2::{PackedEvent, decode_items, encode_items};
use crate::store::{Store, StoreResult};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Carried {
    /// The sum of the events that were forgotten or lost.
    pub(crate) amounts: Amounts,
    /// Events explain only the days from this one on.
    pub(crate) explained_from: Option<Day>,
    /// A backup may still bring back the events from before this revision.
    pub(crate) gap_until: Option<Revision>,
}

impl Sql {
    pub(crate) async fn carried(&self, user: &UserId) -> StoreResult<Carried> {
        const SELECT: &str = "SELECT points, freezes, cards, items, explained_from, \
            CASE WHEN is_gap_filled = 0 THEN gap_until END AS gap_until \
            FROM carried WHERE user_id = $1";
        let row = self.read(async |db| db.statement(SELECT).bind(user).optional_row().await);
        let Some(row) = row.await? else {
            return Ok(Carried::default());
        };
        Ok(Carried {
            amounts: Amounts {
                points: row.get("points")?,
                freezes: row.get("freezes")?,
                cards: row.get("cards")?,
                items: items_in(&row)?,
            },
            explained_from: row.get("explained_from")?,
            gap_until: row.get("gap_until")?,
        })
    }
}

/// Takes the place of whatever was carried.
pub(super) async fn replace(db: &mut Db<'_>, user: &UserId, carried: Carried) -> StoreResult<()> {
    const UPSERT: &str =
        "INSERT INTO carried {ROWS} ON CONFLICT (user_id) DO UPDATE SET {ALL_COLUMNS}";
    let [user_id, points, freezes, cards] = amounts_row(user, &carried.amounts);
    let row = [
        user_id,
        points,
        freezes,
        cards,
        ("explained_from", carried.explained_from.into()),
        ("gap_until", carried.gap_until.into()),
        ("is_gap_filled", false.into()),
    ];
    db.insert(UPSERT, &[row]).await?;
    set_items(db, user, &carried.amounts.items).await
}

pub(super) async fn add(db: &mut Db<'_>, mut sums: BTreeMap<UserId, Amounts>) -> StoreResult<()> {
    const ADD: &str = "INSERT INTO carried {ROWS} ON CONFLICT (user_id) DO UPDATE SET \
                       points = carried.points + excluded.points, \
                       freezes = carried.freezes + excluded.freezes, \
                       cards = carried.cards + excluded.cards";
    sums.retain(|_, sum| !sum.is_zero());
    let rows: Vec<_> = sums
        .iter()
        .map(|(user, sum)| amounts_row(user, sum))
        .collect();
    db.insert(ADD, &rows).await?;
    for (user, sum) in &sums {
        if !sum.items.is_empty() {
            add_items(db, user, &sum.items).await?;
        }
    }
    Ok(())
}

/// The write lock keeps others out between the reading and the writing.
async fn add_items(db: &mut Db<'_>, user: &UserId, more: &Items) -> StoreResult<()> {
    const SELECT: &str = "SELECT items FROM carried WHERE user_id = $1";
    let mut items = items_in(&db.statement(SELECT).bind(user).row().await?)?;
    items.add(more);
    set_items(db, user, &items).await
}

async fn set_items(db: &mut Db<'_>, user: &UserId, items: &Items) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE carried SET items = $1 WHERE user_id = $2";
    let bytes = (!items.is_empty()).then(|| encode_items(items));
    let update = db.statement(UPDATE).bind(bytes.as_deref()).bind(user);
    update.run().await?;
    Ok(())
}

fn items_in(row: &Row) -> StoreResult<Items> {
    let Some(bytes) = row.get::<Option<Vec<u8>>>("items")? else {
        return Ok(Items::default());
    };
    decode_items(&bytes).map_err(|error| error.about(Store::Sql, "the user's carried items"))
}

/// Of these restored events, returns those that the user's ledger lacks. If it has a gap, their sum
/// is no longer carried. Otherwise the user is new, and lacks them all.
pub(super) async fn take_missing(
    db: &mut Db<'_>,
    user: &UserId,
    mut events: Vec<PackedEvent>,
) -> StoreResult<Vec<PackedEvent>> {
    const FILL: &str = "UPDATE carried SET is_gap_filled = 1 \
                        WHERE user_id = $1 AND gap_until IS NOT NULL RETURNING gap_until";
    let Some(row) = db.statement(FILL).bind(user).optional_row().await? else {
        return Ok(events);
    };
    let gap_until: i64 = row.get("gap_until")?;
    events.retain(|event| event.id_time < gap_until);
    let mut sum = Amounts::default();
    for event in &events {
        let event = event.read(user.clone());
        let event = event.map_err(|error| error.about(Store::Sql, "a restored event"))?;
        sum.add(&event.amounts());
    }
    add(db, BTreeMap::from([(user.clone(), sum.negated())])).await?;
    Ok(events)
}

fn amounts_row<'a>(user: &'a UserId, sum: &Amounts) -> NewRow<'a, 4> {
    [
        ("user_id", user.into()),
        ("points", sum.points.into()),
        ("freezes", sum.freezes.into()),
        ("cards", sum.cards.into()),
    ]
}
