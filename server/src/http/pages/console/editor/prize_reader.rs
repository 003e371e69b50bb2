//! Reads a prize from the rows of a form that add up to it.

use daybit_app::console::Fault;
use daybit_shared::{Catalog, DrawId, ItemId, Items, PointRange, Prize};

use crate::http::pages::console::reader::{ANY_NUMBER, Row};
use crate::rules::limits::{MOST_CODES_AT_ONCE, MOST_FREEZES_OR_CARDS, MOST_OF_AN_ITEM};

/// The columns that [`PrizeReader`] reads.
pub(super) const PRIZE_COLUMNS: [&str; 7] = [
    "points",
    "max_points",
    "freezes",
    "cards",
    "item",
    "count",
    "draw",
];

pub(super) struct PrizeReader<'a> {
    pub(super) catalog: &'a Catalog,
    /// What these name may stay, even if it has left the catalog.
    pub(super) saved: &'a [Prize],
}

impl<'a> PrizeReader<'a> {
    pub(super) fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            saved: &[],
        }
    }

    /// Adds what the row gives to `prize`.
    pub(super) fn add(&self, row: &Row<'_>, prize: &mut Prize) {
        let added = self.read(row);
        if prize.draw.is_some() && added.draw.is_some() {
            row.blame("draw", Fault::SecondDraw);
        }
        prize.add(&added);
        for (item, _) in added.items.iter() {
            if self.catalog.has_codes(item) && prize.items.count(item) > MOST_CODES_AT_ONCE {
                let most = MOST_CODES_AT_ONCE;
                row.blame("count", Fault::TooManyCodes { most });
            }
        }
    }

    /// Notes the faults of a row that cannot be added to any prize.
    pub(super) fn check(&self, row: &Row<'_>) {
        self.read(row);
    }

    fn read(&self, row: &Row<'_>) -> Prize {
        let min = row.number("points", ANY_NUMBER).unwrap_or(0);
        let max = row.number("max_points", ANY_NUMBER).unwrap_or(min);
        if max < min {
            row.blame("max_points", Fault::BelowPoints);
        }
        let held = |name| row.number(name, 0..=MOST_FREEZES_OR_CARDS).unwrap_or(0);
        Prize {
            points: PointRange { min, max },
            freezes: held("freezes"),
            cards: held("cards"),
            items: self.items(row),
            draw: self.draw(row),
        }
    }

    fn items(&self, row: &Row<'_>) -> Items {
        if row.is_filled("count") {
            row.require("item");
        }
        let is_known = |item: &ItemId| {
            self.catalog.items.get(item).is_some()
                || self.saved.iter().any(|prize| prize.items.count(item) > 0)
        };
        let item = row.parsed("item", Fault::UnknownItem);
        if item.as_ref().is_some_and(|item| !is_known(item)) {
            row.blame("item", Fault::UnknownItem);
        }
        let count = row.number("count", 1..=MOST_OF_AN_ITEM).unwrap_or(1);
        Items::from_iter(item.map(|item| (item, count.into())))
    }

    fn draw(&self, row: &Row<'_>) -> Option<DrawId> {
        let draw = row.parsed("draw", Fault::UnknownDraw)?;
        let is_saved = |prize: &Prize| prize.draw.as_ref() == Some(&draw);
        if self.catalog.draws.get(&draw).is_none() && !self.saved.iter().any(is_saved) {
            row.blame("draw", Fault::UnknownDraw);
        }
        Some(draw)
    }
}
