//! From one draw to the fields of its form, and from those to the catalog's keys.

use std::collections::BTreeMap;

use daybit_app::console::{EditedDraw, Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::{Bounded, Catalog, Draw, DrawId, DrawRow, Prize};
use serde_json::{Value, json};

use super::givers::Givers;
use super::prize_reader::{PRIZE_COLUMNS, PrizeReader};
use super::rows::{TableWriter, prize_json, set_key, table_in, title_cells};
use crate::http::pages::console::reader::{Reader, Row};
use crate::rules::Keys;
use crate::rules::limits::MOST_DRAWS;

/// The table's name. A fault of the draw as a whole goes by it too.
const TABLE: &str = "row";

pub(super) fn fields_of(edited: &EditedDraw) -> FormData {
    let EditedDraw { draw, is_deleted } = edited;
    let mut form = FormData::default();
    for (name, text) in title_cells(draw.title.as_ref()) {
        form.set(name, text);
    }
    if *is_deleted {
        form.set("delete", "on");
    }
    let mut table = TableWriter::new(&mut form, TABLE);
    for (number, row) in (1..).zip(&draw.prizes) {
        let weight = vec![("weight", row.weight.get().to_string())];
        table.add_prize(vec![("number", format!("{number}"))], weight, &row.gives);
    }
    if draw.prizes.is_empty() {
        table.add(vec![("number", "1".into())]);
    }
    form
}

/// Changes a copy of the catalog's `current` keys, so all but this draw stays as it is.
pub(super) fn keys_of(
    form: &FormData,
    id: &DrawId,
    current: &Keys,
    givers: Givers<'_>,
) -> Result<Keys, Vec<FieldFault>> {
    let reader = Reader::new(form);
    let top = reader.top();
    let mut keys = current.clone();
    let key = format!("draws.{id}");
    if top.is_filled("delete") {
        check_deletion(&top, id, givers);
        set_key(&mut keys, &key, None::<Value>);
        return reader.finish(keys);
    }

    let mut table = table_in(&table_in(current, "draws"), id);
    set_key(&mut table, "title", top.title());
    let prizes = read_rows(&reader, givers.catalog);
    // Odds that come from a misread row would only mislead.
    reader.finish(())?;
    let row_json = |row: &DrawRow| json!({ "weight": row.weight, "gives": prize_json(&row.gives) });
    table.insert("prizes".into(), prizes.iter().map(row_json).collect());
    set_key(&mut keys, &key, Some(table));
    let title = None;
    if let Some(fault) = fault_of_whole(id, Draw { title, prizes }, givers.catalog) {
        top.blame(TABLE, fault);
    }
    reader.finish(keys)
}

/// Lines that have the same number add up to one row.
fn read_rows(reader: &Reader<'_>, catalog: &Catalog) -> Vec<DrawRow> {
    let prizes = PrizeReader::new(catalog);
    let mut rows = BTreeMap::<u32, DrawRow>::new();
    for line in reader.rows(TABLE, &[&["weight"], &PRIZE_COLUMNS[..]].concat()) {
        let Some(number) = line.require("number").number("number", 1..=u32::MAX) else {
            prizes.check(&line);
            continue;
        };
        if rows.contains_key(&number) && line.is_filled("weight") {
            line.blame("weight", Fault::WeightTwice);
        }
        let row = rows.entry(number).or_insert_with(|| {
            let weight = line.require("weight").number("weight", 1..=10_000_000);
            DrawRow {
                weight: Bounded::new(weight.unwrap_or(1)),
                gives: Prize::default(),
            }
        });
        prizes.add(&line, &mut row.gives);
    }
    rows.into_values().collect()
}

fn fault_of_whole(id: &DrawId, draw: Draw, saved: &Catalog) -> Option<Fault> {
    if !(1..=Draw::MOST_ROWS).contains(&draw.prizes.len()) {
        let most = Draw::MOST_ROWS;
        return Some(Fault::NumberOfRows { most });
    }
    if !saved.has_unlimited_row(&draw) {
        return Some(Fault::NoUnlimitedRow);
    }
    let mut catalog = saved.clone();
    catalog.draws.set(id.clone(), draw);
    if catalog.draws.len() > MOST_DRAWS {
        return Some(Fault::TooManyDraws { most: MOST_DRAWS });
    }
    let mut offers = catalog.shop.iter();
    offers.find_map(|(id, offer)| {
        Some(Fault::PaysBackOffer {
            mean: catalog.excessive_payback(offer)?,
            offer: id.clone(),
            price: offer.price,
        })
    })
}

fn check_deletion(top: &Row<'_>, id: &DrawId, givers: Givers<'_>) {
    let gives_it = |prize: &Prize| prize.draw.as_ref() == Some(id);
    let track = givers.track_with(&gives_it);
    if let Some(giver) = track.or_else(|| givers.offer_with(&gives_it)) {
        top.blame("delete", Fault::StillGiven(giver));
    }
}
