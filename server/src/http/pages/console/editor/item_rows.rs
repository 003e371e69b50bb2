//! The table of items in the catalog's form.

use daybit_app::console::{Fault, Giver};
use daybit_app::pages::FormData;
use daybit_shared::{Catalog, ItemId, Prize};

use super::givers::Givers;
use super::rows::{TableWriter, optional_cells, set_key, table_in, title_cells};
use crate::http::pages::console::reader::{ANY_NUMBER, Reader, Row};
use crate::rules::Keys;
use crate::rules::limits::{LONGEST_ICON, MOST_CODES_AT_ONCE};

const COLUMNS: [&str; 7] = ["id", "en", "zh", "icon", "stock", "codes", "warn_at"];

pub(super) fn fill(form: &mut FormData, catalog: &Catalog) {
    let mut table = TableWriter::new(form, "item");
    for (id, item) in catalog.items.iter() {
        let mut cells = title_cells(item.title.as_ref());
        cells.push(("id", id.to_string()));
        cells.extend(item.icon.clone().map(|icon| ("icon", icon)));
        cells.extend(item.codes.then(|| ("codes", "on".into())));
        cells.extend(optional_cells([
            ("stock", item.stock),
            ("warn_at", item.warn_at),
        ]));
        table.add(cells);
    }
}

/// Returns the table `items`, of which `current` is what is saved.
pub(super) fn read(reader: &Reader<'_>, current: &Keys) -> Keys {
    let mut items = Keys::new();
    for row in reader.rows("item", &COLUMNS) {
        let id = row.require("id").parsed::<ItemId>("id", Fault::NotAnId);
        let mut item = table_in(current, id.as_deref().unwrap_or_default());
        set_key(&mut item, "title", row.title());
        set_key(&mut item, "icon", row.line("icon", LONGEST_ICON));
        set_key(&mut item, "stock", row.number("stock", ANY_NUMBER));
        set_key(&mut item, "codes", row.is_filled("codes").then_some(true));
        set_key(&mut item, "warn_at", row.number("warn_at", ANY_NUMBER));
        if id.is_some_and(|id| items.insert(id.to_string(), item.into()).is_some()) {
            row.blame("id", Fault::IdTwice);
        }
    }
    items
}

/// Checks the `edited` items against the tracks and the draws, which this form does not show.
pub(super) fn check(reader: &Reader<'_>, edited: &Catalog, givers: Givers<'_>) {
    for row in reader.all_rows("item") {
        let Some(Ok(id)) = row.text("id").map(str::parse) else {
            continue;
        };
        if edited.items.get(&id).is_none() {
            if let Some(giver) = giver_of_more_than(0, &id, givers) {
                row.blame("id", Fault::StillGiven(giver));
            }
        } else if !row.is_filled("remove") {
            check_codes(&row, &id, givers);
            check_new_limit(&row, &id, edited, givers.catalog);
        }
    }
}

fn giver_of_more_than(count: i64, id: &ItemId, givers: Givers<'_>) -> Option<Giver> {
    let is_wanted = |prize: &Prize| prize.items.count(id) > count;
    let track = givers.track_with(&is_wanted);
    track.or_else(|| givers.draw_with(&is_wanted))
}

fn check_codes(row: &Row<'_>, id: &ItemId, givers: Givers<'_>) {
    let most = MOST_CODES_AT_ONCE;
    if row.is_filled("codes")
        && let Some(giver) = giver_of_more_than(most, id, givers)
    {
        row.blame("codes", Fault::GivesTooManyForCodes { giver, most });
    }
}

/// Blames the limit if it is what leaves a draw with no unlimited row.
fn check_new_limit(row: &Row<'_>, id: &ItemId, edited: &Catalog, saved: &Catalog) {
    let Some(column) = ["stock", "codes"]
        .into_iter()
        .find(|name| row.is_filled(name))
    else {
        return;
    };
    let was_unlimited_row = |prize: &Prize| prize.items.count(id) > 0 && !saved.is_limited(prize);
    for (draw_id, draw) in edited.draws.iter() {
        let mut prizes = draw.prizes.iter().map(|row| &row.gives);
        if !edited.has_unlimited_row(draw) && prizes.any(was_unlimited_row) {
            row.blame(column, Fault::LimitsLastRow(draw_id.clone()));
        }
    }
}
