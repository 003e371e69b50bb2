//! From the catalog to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use daybit_app::pages::FormData;
use daybit_shared::{Catalog, Prize};
use serde_json::Value;

use super::rows::{Row, TableWriter, prize_json, set_if, title_cells};
use crate::rules::Keys;

pub(super) fn fields_of(catalog: &Catalog) -> FormData {
    let mut typed = FormData::default();
    let mut items = TableWriter::new(&mut typed, "item");
    for (id, item) in catalog.items.iter() {
        let mut cells = title_cells(item.title.as_ref());
        cells.push(("id", id.to_string()));
        cells.extend(item.icon.clone().map(|icon| ("icon", icon)));
        items.add(cells);
    }
    let mut offers = TableWriter::new(&mut typed, "offer");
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
    typed
}

pub(super) fn keys_of(typed: &FormData) -> Result<Keys> {
    Ok(Keys::from_iter([
        ("items".into(), items(typed)?),
        ("shop".into(), shop(typed)?),
    ]))
}

fn items(typed: &FormData) -> Result<Value> {
    let mut items = Keys::new();
    for row in Row::all_of(typed, "item", &["id", "en", "zh", "icon"]) {
        let id = row.required("id", row.text("id"))?;
        let mut item = Keys::new();
        set_if(&mut item, "title", row.title());
        set_if(&mut item, "icon", row.text("icon"));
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

fn shop(typed: &FormData) -> Result<Value> {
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
    for row in Row::all_of(typed, "offer", &FILLED_IN) {
        let id = row.required("id", row.text("id"))?;
        let mut keys = Keys::new();
        set_if(&mut keys, "title", row.title());
        set_if(&mut keys, "price", row.number("price")?);
        set_if(&mut keys, "per_month", row.number("per_month")?);
        set_if(
            &mut keys,
            "track",
            row.text("track").filter(|track| *track != "default"),
        );
        if let Some(offer) = offers.get_mut(id) {
            ensure!(
                keys.is_empty(),
                "only the first row of the offer `{id}` can have a title, a price, a limit or a track"
            );
            offer.gives.add(&row.prize()?);
            continue;
        }
        let gives = row.prize()?;
        offers.insert(id, Offer { keys, gives });
    }
    let json = |(id, Offer { mut keys, gives }): (&str, Offer)| {
        keys.insert("gives".into(), prize_json(&gives));
        (id.to_string(), Value::from(keys))
    };
    Ok(offers.into_iter().map(json).collect())
}
