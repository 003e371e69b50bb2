//! The table `carried`, which holds the sum of the events that a user's ledger no longer has. With
//! that sum, the ledger still adds up to the user's balances.

use std::collections::BTreeMap;

use daybit_shared::{Amounts, Day, Items, wire::UserId};

use crate::db::{Db, NewRow, Row};
use crate::records::{Record, decode_items, encode_items};
use crate::support::store_error::{Store, StoreResult};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct CarriedForward {
    /// The sum of the events that were forgotten.
    pub(crate) amounts: Amounts,
    /// The remaining events account only for the days from this one on.
    pub(crate) explained_from: Option<Day>,
}

impl CarriedForward {
    /// Builds the value for a user whose events do not account for their days so far.
    pub(crate) fn up_to(record: &Record, amounts: Amounts) -> Self {
        Self {
            amounts,
            explained_from: record.latest_today().next(),
        }
    }
}

pub(crate) async fn load_carried(db: &mut Db<'_>, user: &UserId) -> StoreResult<CarriedForward> {
    const SELECT: &str =
        "SELECT points, freezes, cards, items, explained_from FROM carried WHERE user_id = $1";
    let Some(row) = db.statement(SELECT).bind(user).optional_row().await? else {
        return Ok(CarriedForward::default());
    };
    Ok(CarriedForward {
        amounts: Amounts {
            points: row.get("points")?,
            freezes: row.get("freezes")?,
            cards: row.get("cards")?,
            items: items_in(&row)?,
        },
        explained_from: row.get("explained_from")?,
    })
}

/// Replaces whatever was carried forward for these users.
pub(crate) async fn store_carried(
    db: &mut Db<'_>,
    all: &[(&UserId, CarriedForward)],
) -> StoreResult<()> {
    const UPSERT: &str =
        "INSERT INTO carried {ROWS} ON CONFLICT (user_id) DO UPDATE SET {ALL_COLUMNS}";
    let items = Vec::from_iter(all.iter().map(|(_, new)| bytes_of(&new.amounts.items)));
    let mut rows = Vec::new();
    for ((user, carried), items) in all.iter().zip(&items) {
        let [user_id, points, freezes, cards] = amounts_row(user, &carried.amounts);
        rows.push([
            user_id,
            points,
            freezes,
            cards,
            ("items", items.as_deref().into()),
            ("explained_from", carried.explained_from.into()),
        ]);
    }
    db.defer(UPSERT, &rows).await
}

pub(crate) async fn add_to_carried(
    db: &mut Db<'_>,
    mut sums: BTreeMap<UserId, Amounts>,
) -> StoreResult<()> {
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

/// The write lock prevents any other write between this read and this update.
async fn add_items(db: &mut Db<'_>, user: &UserId, more: &Items) -> StoreResult<()> {
    const UPDATE: &str = "UPDATE carried SET items = $1 WHERE user_id = $2";
    let mut items = load_carried(db, user).await?.amounts.items;
    items.add(more);
    let bytes = bytes_of(&items);
    let update = db.statement(UPDATE).bind(bytes.as_deref()).bind(user);
    update.run().await?;
    Ok(())
}

fn bytes_of(items: &Items) -> Option<Vec<u8>> {
    (!items.is_empty()).then(|| encode_items(items))
}

fn items_in(row: &Row) -> StoreResult<Items> {
    let Some(bytes) = row.get::<Option<Vec<u8>>>("items")? else {
        return Ok(Items::default());
    };
    decode_items(&bytes).map_err(|error| error.about(Store::Sql, "the user's carried items"))
}

fn amounts_row<'a>(user: &'a UserId, sum: &Amounts) -> NewRow<'a, 4> {
    [
        ("user_id", user.into()),
        ("points", sum.points.into()),
        ("freezes", sum.freezes.into()),
        ("cards", sum.cards.into()),
    ]
}
