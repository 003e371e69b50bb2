//! The fields of a track's form for streak repairs. A track offers them if it has a price.

use daybit_app::console::Fault;
use daybit_app::pages::FormData;
use daybit_shared::Rules;

use super::rows::{optional_cells, set_key};
use crate::http::pages::console::reader::{ANY_NUMBER, Row};
use crate::rules::Keys;

pub(super) fn fill(form: &mut FormData, rules: &Rules) {
    let Some(repair) = &rules.streak_repair else {
        return;
    };
    let cells = optional_cells([
        ("repair_price", Some(repair.price)),
        ("repair_within_days", Some(repair.within_days.get())),
        ("repair_per_month", repair.per_month),
    ]);
    for (name, text) in cells {
        form.set(name, text);
    }
}

pub(super) fn apply(form: &Row<'_>, keys: &mut Keys) {
    let price = form.number("repair_price", ANY_NUMBER);
    let within_days = form.number("repair_within_days", 1..=30);
    let per_month = form.number("repair_per_month", ANY_NUMBER);
    if within_days.is_some() || per_month.is_some() {
        form.require("repair_price");
    }
    if price.is_some() && form.is_filled("days_per_week") {
        form.blame("repair_price", Fault::RepairInWeeklyTrack);
    }
    set_key(keys, "streak_repair.price", price);
    set_key(keys, "streak_repair.within_days", within_days);
    set_key(keys, "streak_repair.per_month", per_month);
}
