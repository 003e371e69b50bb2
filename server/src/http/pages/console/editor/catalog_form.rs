//! From the catalog to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use daybit_app::pages::FormData;
use daybit_shared::{Catalog, Prize};
use serde_json::Value;

use super::rows::{Row, TableWriter, prize_json, set_key, table_in, title_cells};
use crate::rules::Keys;

pub(super) fn fields_of(catalog: &Catalog) -> FormData {
    let mut form = FormData::default();
    let mut items = TableWriter::new(&mut form, "item");
    for (id, item) in catalog.items.iter() {
        let mut cells = title_cells(item.title.as_ref());
        cells.push(("id", id.to_string()));
        cells.extend(item.icon.clone().map(|icon| ("icon", icon)));
        items.add(cells);
    }
    let mut offers = TableWriter::new(&mut form, "offer");
    for (id, offer) in catalog.shop.iter() {
        let mut cells = title_cells(offer.title.as_ref());
        cells.push(("price", offer.price.to_string()));
        cells.push(("track", offer.track.to_string()));
        cells.extend(
            offer
                .per_month
                .map(|times| ("per_month", times.to_string())),
        );
        offers.add_prize(vec![("id", id.to_string())], cells, &offer.gives);
    }
    form
}

/// Changes a copy of the catalog's `current` keys, so a key that has no field keeps its value.
pub(super) fn keys_of(form: &FormData, current: &Keys) -> Result<Keys> {
    let mut keys = current.clone();
    keys.insert("items".into(), items(form, &table_in(current, "items"))?);
    keys.insert("shop".into(), shop(form, &table_in(current, "shop"))?);
    Ok(keys)
}

fn items(form: &FormData, current: &Keys) -> Result<Value> {
    let mut items = Keys::new();
    for row in Row::all_of(form, "item", &["id", "en", "zh", "icon"]) {
        let id = row.required("id", row.text("id"))?;
        let mut item = table_in(current, id);
        set_key(&mut item, "title", row.title());
        set_key(&mut item, "icon", row.text("icon"));
        ensure!(
            items.insert(id.into(), item.into()).is_none(),
            "two items have the id `{id}`"
        );
    }
    Ok(items.into())
}

struct Offer {
    keys: Keys,
    gives: Prize,
}

fn shop(form: &FormData, current: &Keys) -> Result<Value> {
    const FILLED_IN: [&str; 9] = [
        "id",
        "en",
        "zh",
        "price",
        "freezes",
        "cards",
        "item",
        "count",
        "per_month",
    ];
    let mut offers = BTreeMap::<&str, Offer>::new();
    for row in Row::all_of(form, "offer", &FILLED_IN) {
        let id = row.required("id", row.text("id"))?;
        if let Some(offer) = offers.get_mut(id) {
            ensure!(
                offer_keys(&row, Keys::new())?.is_empty(),
                "only the first row of the offer `{id}` can have a title, a price, a limit or a track"
            );
            offer.gives.add(&row.prize()?);
            continue;
        }
        let keys = offer_keys(&row, table_in(current, id))?;
        let gives = row.prize()?;
        offers.insert(id, Offer { keys, gives });
    }
    let json = |(id, Offer { mut keys, gives }): (&str, Offer)| {
        keys.insert("gives".into(), prize_json(&gives));
        (id.to_string(), Value::from(keys))
    };
    Ok(offers.into_iter().map(json).collect())
}

/// Sets what a row says of its offer, other than what the offer gives.
fn offer_keys(row: &Row<'_>, mut keys: Keys) -> Result<Keys> {
    set_key(&mut keys, "title", row.title());
    set_key(&mut keys, "price", row.number("price")?);
    set_key(&mut keys, "per_month", row.number("per_month")?);
    let track = row.text("track").filter(|track| *track != "default");
    set_key(&mut keys, "track", track);
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_that_has_no_field_is_kept_unless_its_row_is_gone() {
        let mut form = FormData::default();
        form.set("item.0.id", "pin");
        form.set("offer.0.id", "card");
        form.set("offer.0.price", 9);
        form.set("offer.0.cards", 1);
        let current = json!({
            "new": 1,
            "items": { "pin": { "icon": "P", "new": 2 }, "gone": { "new": 3 } },
            "shop": { "card": { "price": 5, "per_month": 1, "new": 4 } },
        });
        let wanted = json!({
            "new": 1,
            "items": { "pin": { "new": 2 } },
            "shop": { "card": { "price": 9, "gives": { "cards": 1 }, "new": 4 } },
        });
        let keys = keys_of(&form, current.as_object().unwrap()).unwrap();
        assert_eq!(Value::from(keys), wanted);
    }
}
