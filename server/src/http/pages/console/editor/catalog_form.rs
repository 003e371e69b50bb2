//! From the catalog to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use daybit_app::console::{Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::{Catalog, Day, ItemId, OfferId, Prize, Rules};
use serde_json::Value;

use super::rows::{PRIZE_COLUMNS, TableWriter, prize_json, set_key, table_in, title_cells};
use crate::http::pages::console::reader::{ANY_NUMBER, Reader, Row};
use crate::rules::Keys;
use crate::rules::limits::LONGEST_ICON;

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
pub(super) fn keys_of(
    form: &FormData,
    current: &Keys,
    tracks: &[Arc<Rules>],
    today: Day,
) -> Result<Keys, Vec<FieldFault>> {
    let reader = Reader::new(form);
    let items = items(&reader, &table_in(current, "items"));
    check_removed_items(&reader, &items, tracks, today);
    let shop = shop(&reader, &table_in(current, "shop"), &items, tracks);

    let mut keys = current.clone();
    keys.insert("items".into(), items.into());
    keys.insert("shop".into(), shop);
    reader.finish(keys)
}

fn items(reader: &Reader<'_>, current: &Keys) -> Keys {
    let mut items = Keys::new();
    for row in reader.rows("item", &["id", "en", "zh", "icon"]) {
        let id = row.require("id").parsed::<ItemId>("id", Fault::NotAnId);
        let mut item = table_in(current, id.as_deref().unwrap_or_default());
        set_key(&mut item, "title", row.title());
        set_key(&mut item, "icon", row.line("icon", LONGEST_ICON));
        if id.is_some_and(|id| items.insert(id.to_string(), item.into()).is_some()) {
            row.blame("id", Fault::IdTwice);
        }
    }
    items
}

fn check_removed_items(reader: &Reader<'_>, kept: &Keys, tracks: &[Arc<Rules>], today: Day) {
    for row in reader.all_rows("item") {
        let id = row.text("id").filter(|id| !kept.contains_key(*id));
        let Some(Ok(item)) = id.map(str::parse) else {
            continue;
        };
        let gives_it = |rules: &&Arc<Rules>| {
            let mut prizes = rules.rewards.prizes();
            !rules.has_ended_by(today.earliest_elsewhere())
                && prizes.any(|prize| prize.items.count(&item) > 0)
        };
        if let Some(rules) = tracks.iter().find(gives_it) {
            row.blame(
                "id",
                Fault::ItemIsGiven {
                    track: rules.track.to_string(),
                },
            );
        }
    }
}

struct Offer<'a> {
    first_row: Row<'a>,
    keys: Keys,
    gives: Prize,
}

fn shop(reader: &Reader<'_>, current: &Keys, items: &Keys, tracks: &[Arc<Rules>]) -> Value {
    let columns = [
        &["id", "en", "zh", "price", "per_month"],
        &PRIZE_COLUMNS[..],
    ]
    .concat();
    let mut offers = BTreeMap::<OfferId, Offer<'_>>::new();
    for row in reader.rows("offer", &columns) {
        let id = row.require("id").parsed::<OfferId>("id", Fault::NotAnId);
        let gives = row.prize(&|item| items.contains_key(&**item));
        let Some(id) = id else {
            continue;
        };
        if let Some(offer) = offers.get_mut(&id) {
            if !offer_keys(&row, Keys::new()).is_empty() {
                row.blame("id", Fault::OnlyInFirstRow);
            }
            offer.gives.add(&gives);
        } else {
            let keys = offer_keys(row.require("price"), table_in(current, &id));
            offers.insert(
                id,
                Offer {
                    first_row: row,
                    keys,
                    gives,
                },
            );
        }
    }

    let mut shop = Keys::new();
    for (id, mut offer) in offers {
        check_offer(&offer, tracks);
        offer.keys.insert("gives".into(), prize_json(&offer.gives));
        shop.insert(id.to_string(), offer.keys.into());
    }
    shop.into()
}

/// Sets what a row says of its offer, other than what the offer gives.
fn offer_keys(row: &Row<'_>, mut keys: Keys) -> Keys {
    set_key(&mut keys, "title", row.title());
    set_key(&mut keys, "price", row.number("price", ANY_NUMBER));
    set_key(&mut keys, "per_month", row.number("per_month", ANY_NUMBER));
    let track = row.text("track").filter(|track| *track != "default");
    set_key(&mut keys, "track", track);
    keys
}

fn check_offer(offer: &Offer<'_>, tracks: &[Arc<Rules>]) {
    let row = &offer.first_row;
    if offer.gives.is_nothing()
        && PRIZE_COLUMNS
            .iter()
            .all(|column| row.text(column).is_none_or(|text| text == "0"))
    {
        row.blame("item", Fault::GivesNothing);
    }
    if offer.keys.get("price") == Some(&0.into()) && !row.is_filled("per_month") {
        row.blame("per_month", Fault::FreeNeedsLimit);
    }
    let track = row.text("track").unwrap_or("default");
    let rules = tracks.iter().find(|rules| *rules.track == *track);
    let most = rules.map(|rules| rules.freezes.max_held.get());
    if let Some(most) = most.filter(|most| *most < offer.gives.freezes) {
        row.blame("freezes", Fault::AboveMostHeld { most });
    }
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
        let keys = keys_of(&form, current.as_object().unwrap(), &[], Day::FIRST).unwrap();
        assert_eq!(Value::from(keys), wanted);
    }
}
