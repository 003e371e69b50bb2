//! The table of offers in the catalog's form.

use std::collections::BTreeMap;
use std::sync::Arc;

use daybit_app::console::Fault;
use daybit_app::pages::FormData;
use daybit_shared::{Catalog, Offer, OfferId, Prize, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use super::prize_reader::{PRIZE_COLUMNS, PrizeReader};
use super::rows::{TableWriter, optional_cells, prize_json, set_key, table_in, title_cells};
use crate::http::pages::console::reader::{ANY_NUMBER, Reader, Row};
use crate::rules::Keys;

const COLUMNS: [&str; 8] = [
    "id",
    "en",
    "zh",
    "price",
    "per_month",
    "per_user",
    "starts",
    "ends",
];

struct TypedOffer<'a> {
    first_row: Row<'a>,
    keys: Keys,
    gives: Prize,
}

pub(super) fn fill(form: &mut FormData, catalog: &Catalog) {
    let mut table = TableWriter::new(form, "offer");
    for (id, offer) in catalog.shop.iter() {
        let mut cells = title_cells(offer.title.as_ref());
        cells.push(("price", offer.price.to_string()));
        cells.push(("track", offer.track.to_string()));
        cells.extend(optional_cells([
            ("per_month", offer.per_month),
            ("per_user", offer.per_user),
        ]));
        cells.extend(optional_cells([
            ("starts", offer.starts),
            ("ends", offer.ends),
        ]));
        table.add_prize(vec![("id", id.to_string())], cells, &offer.gives);
    }
}

/// Returns the table `shop`, of which `current` is what is saved. `catalog` has the edited items.
pub(super) fn read(
    reader: &Reader<'_>,
    current: &Keys,
    catalog: &Catalog,
    tracks: &[Arc<Rules>],
) -> Keys {
    let prizes = PrizeReader::new(catalog);
    let mut offers = BTreeMap::<OfferId, TypedOffer<'_>>::new();
    for row in reader.rows("offer", &[&COLUMNS[..], &PRIZE_COLUMNS[..]].concat()) {
        let Some(id) = row.require("id").parsed::<OfferId>("id", Fault::NotAnId) else {
            prizes.check(&row);
            continue;
        };
        if let Some(offer) = offers.get_mut(&id) {
            if !offer_keys(&row, Keys::new()).is_empty() {
                row.blame("id", Fault::OnlyInFirstRow);
            }
            prizes.add(&row, &mut offer.gives);
        } else {
            let keys = offer_keys(row.require("price"), table_in(current, &id));
            let mut gives = Prize::default();
            prizes.add(&row, &mut gives);
            let first_row = row;
            offers.insert(
                id,
                TypedOffer {
                    first_row,
                    keys,
                    gives,
                },
            );
        }
    }

    let mut shop = Keys::new();
    for (id, mut offer) in offers {
        offer.keys.insert("gives".into(), prize_json(&offer.gives));
        check_offer(&offer, tracks);
        check_price(&offer, catalog);
        shop.insert(id.to_string(), offer.keys.into());
    }
    shop
}

/// Sets what a row says of its offer, other than what the offer gives.
fn offer_keys(row: &Row<'_>, mut keys: Keys) -> Keys {
    set_key(&mut keys, "title", row.title());
    for name in ["price", "per_month", "per_user"] {
        set_key(&mut keys, name, row.number(name, ANY_NUMBER));
    }
    for name in ["starts", "ends"] {
        set_key(&mut keys, name, row.day(name).map(|day| json!(day)));
    }
    let track = row.text("track").filter(|track| *track != "default");
    set_key(&mut keys, "track", track);
    keys
}

fn check_offer(offer: &TypedOffer<'_>, tracks: &[Arc<Rules>]) {
    let row = &offer.first_row;
    let is_blank = |column: &&str| row.text(column).is_none_or(|text| text == "0");
    if offer.gives.is_nothing() && PRIZE_COLUMNS.iter().all(is_blank) {
        row.blame("item", Fault::GivesNothing);
    }
    if row
        .day("ends")
        .is_some_and(|ends| Some(ends) < row.day("starts"))
    {
        row.blame("ends", Fault::BeforeFirstDay);
    }
    let track = row.text("track").unwrap_or("default");
    let rules = tracks.iter().find(|rules| *rules.track == *track);
    let most = rules.map(|rules| rules.freezes.max_held.get());
    if let Some(most) = most.filter(|most| *most < offer.gives.freezes) {
        row.blame("freezes", Fault::AboveMostHeld { most });
    }
}

fn check_price(typed: &TypedOffer<'_>, catalog: &Catalog) {
    let row = &typed.first_row;
    // If it cannot be read, one of its fields has been blamed already.
    let Ok(offer) = Offer::deserialize(Value::from(typed.keys.clone())) else {
        return;
    };
    if offer.price == 0 && !row.is_filled("per_month") && !row.is_filled("per_user") {
        row.blame("per_month", Fault::FreeNeedsLimit);
    }
    if let Some(mean) = catalog.excessive_payback(&offer) {
        row.blame("price", Fault::PriceIsPaidBack { mean });
    }
}
