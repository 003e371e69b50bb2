//! From the catalog to the fields of its form, and from those to its keys. Each draw has a form of
//! its own.

use daybit_app::console::{Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::{Bounded, Catalog, Item};
use serde::Deserialize;

use super::givers::Givers;
use super::rows::{optional_cells, set_key, table_in};
use super::{item_rows, offer_rows};
use crate::http::pages::console::reader::{Reader, Row};
use crate::rules::Keys;

pub(super) fn fields_of(catalog: &Catalog) -> FormData {
    let mut form = FormData::default();
    item_rows::fill(&mut form, catalog);
    offer_rows::fill(&mut form, catalog);
    let expire = catalog.points_expire.unwrap_or_default();
    for (name, number) in optional_cells([
        ("after_months", expire.after_months.map(Bounded::get)),
        ("after_years", expire.after_years.map(Bounded::get)),
    ]) {
        form.set(name, number);
    }
    form
}

/// Changes a copy of the catalog's `current` keys, so a key that has no field keeps its value.
pub(super) fn keys_of(
    form: &FormData,
    current: &Keys,
    givers: Givers<'_>,
) -> Result<Keys, Vec<FieldFault>> {
    let reader = Reader::new(form);
    let items = item_rows::read(&reader, &table_in(current, "items"));
    let edited = with_items(givers.catalog, &items);
    item_rows::check(&reader, &edited, givers);
    let shop = offer_rows::read(&reader, &table_in(current, "shop"), &edited, givers.tracks);

    let mut keys = current.clone();
    keys.insert("items".into(), items.into());
    keys.insert("shop".into(), shop.into());
    apply_expiry(&reader.top(), &mut keys);
    reader.finish(keys)
}

fn with_items(catalog: &Catalog, items: &Keys) -> Catalog {
    let parse = |(id, item): (&String, _)| {
        Some((
            id.parse().ok()?,
            Item::deserialize(item).unwrap_or_default(),
        ))
    };
    Catalog {
        items: items.iter().filter_map(parse).collect(),
        ..catalog.clone()
    }
}

fn apply_expiry(top: &Row<'_>, keys: &mut Keys) {
    let months = top.number("after_months", 0..=120);
    let years = top.number("after_years", 0..=10);
    if months.is_some() && years.is_some() {
        top.blame("after_years", Fault::MonthsAndYears);
    }
    set_key(keys, "points_expire.after_months", months);
    set_key(keys, "points_expire.after_years", years);
}

#[cfg(test)]
mod tests {
    use daybit_shared::Day;
    use serde_json::{Value, json};

    use super::*;

    fn saved(form: &FormData, current: &Value, catalog: &Catalog) -> Value {
        let givers = Givers {
            tracks: &[],
            catalog,
            today: Day::FIRST,
        };
        keys_of(form, current.as_object().unwrap(), givers)
            .unwrap()
            .into()
    }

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
        assert_eq!(saved(&form, &current, &Catalog::default()), wanted);
    }

    #[test]
    fn a_form_that_is_left_alone_saves_the_same_keys() {
        let keys = json!({
            "points_expire": { "after_months": 0 },
            "items": { "pin": {}, "voucher": { "stock": 0, "codes": true, "warn_at": 0 } },
            "draws": { "wheel": { "prizes": [{ "weight": 1, "gives": 5 }] } },
            "shop": { "spin": {
                "price": 9,
                "gives": { "draw": "wheel", "items": { "pin": 2, "voucher": 1 } },
                "per_user": 1,
                "starts": "2026-08-01",
                "ends": "2026-08-01",
            } },
        });
        let catalog = Catalog::deserialize(&keys).unwrap();
        assert_eq!(saved(&fields_of(&catalog), &keys, &catalog), keys);
    }
}
