//! What is left of the catalog's items, and the dispenser that goes by that.

use crate::{
    Catalog, Dice, Dispenser, Draw, DrawId, DrawnRow, EventDetails, Extreme, Item, ItemCode,
    ItemId, Items, Offer, PointRange, Prize, Refusal, Roll, Table,
};

/// Without `warn_at`, an item is low once only this share of it is left.
const LOW_SHARE: i64 = 10;

/// The counts of one item, across all users.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemCounts {
    /// All that users have ever been given. Only an undo lowers it.
    pub given: i64,
    pub unused_codes: i64,
    /// How many codes were unused when the last ones had been added.
    pub codes_after_refill: i64,
}

/// The counts of all items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stock(pub Table<ItemId, ItemCounts>);

impl Item {
    /// How many more can be won or bought. `None` if the item is not limited.
    ///
    /// ```
    /// # use daybit_shared::{Item, ItemCounts};
    /// let item = Item { stock: Some(100), codes: true, ..Item::default() };
    /// let counts = |given, unused_codes| ItemCounts { given, unused_codes, codes_after_refill: 500 };
    /// assert_eq!(item.left(counts(90, 500)), Some(10));
    /// assert_eq!(item.left(counts(90, 3)), Some(3));
    /// assert_eq!(item.left(counts(101, 3)), Some(0));
    /// assert!(item.is_low(counts(90, 500)) && !item.is_low(counts(89, 500)));
    /// ```
    pub fn left(&self, counts: ItemCounts) -> Option<i64> {
        let of_stock = self.stock.map(|stock| i64::from(stock) - counts.given);
        let of_codes = self.codes.then_some(counts.unused_codes);
        let least = of_stock.into_iter().chain(of_codes).min()?;
        Some(least.max(0))
    }

    pub fn is_low(&self, counts: ItemCounts) -> bool {
        let of_codes = self.codes.then_some(counts.codes_after_refill);
        let full = self.stock.map(i64::from).into_iter().chain(of_codes).min();
        let share = full.unwrap_or(0) / LOW_SHARE;
        self.left(counts)
            .is_some_and(|left| left <= self.warn_at.map_or(share, i64::from))
    }
}

impl Stock {
    pub fn counts(&self, item: &ItemId) -> ItemCounts {
        self.0.get(item).copied().unwrap_or_default()
    }

    /// Counts what a user gains by this change to their items. `own_codes` come with them, and not
    /// from a pool.
    fn give(&mut self, change: &Items, own_codes: &[ItemCode], catalog: &Catalog) {
        for (item, count) in change.iter().filter(|(_, count)| *count > 0) {
            let mut counts = self.counts(item);
            counts.given = counts.given.saturating_add(count);
            if catalog.has_codes(item) {
                counts.unused_codes -= count - ItemCode::count_of(item, own_codes);
            }
            self.0.set(item.clone(), counts);
        }
    }

    /// Counts the items that an undo takes from a user. Their codes stay out of the pool.
    fn take_back(&mut self, change: &Items) {
        for (item, count) in change.iter().filter(|(_, count)| *count < 0) {
            let mut counts = self.counts(item);
            counts.given = counts.given.saturating_add(count);
            self.0.set(item.clone(), counts);
        }
    }

    /// Counts one change to a user's items.
    pub fn count(
        &mut self,
        details: &EventDetails,
        change: &Items,
        own_codes: &[ItemCode],
        catalog: &Catalog,
    ) {
        match details {
            EventDetails::Undone { .. } => self.take_back(change),
            _ => self.give(change, own_codes, catalog),
        }
    }

    /// Whether there is a code for each item that needs one, whatever its `stock` says.
    pub fn has_codes_for(&self, items: &Items, catalog: &Catalog) -> bool {
        items.iter().all(|(item, count)| {
            !catalog.has_codes(item) || count <= self.counts(item).unused_codes
        })
    }
}

/// Gives one user's prizes out of the stock. It does not change the stock: its caller counts what
/// was given, once that is certain.
#[derive(Clone, Copy)]
pub struct StockDispenser<'a> {
    pub catalog: &'a Catalog,
    pub stock: &'a Stock,
    pub dice: &'a dyn Dice,
    /// Anyone can be many guests, so a guest gets nothing that is limited.
    pub is_guest: bool,
    /// A preview draws nothing, so that nobody can foresee a result.
    pub is_preview: bool,
}

impl<'a> StockDispenser<'a> {
    /// For showing a user what they could get.
    pub fn preview(catalog: &'a Catalog, stock: &'a Stock, is_guest: bool) -> Self {
        Self {
            catalog,
            stock,
            dice: &Extreme::Least,
            is_guest,
            is_preview: true,
        }
    }

    /// Tells a guest why not, since to them every limited item would seem to be sold out.
    pub fn require_open_to_user(&self, offer: &Offer) -> Result<(), Refusal> {
        if self.is_guest && self.catalog.is_limited(&offer.gives) {
            return Err(Refusal::NotForGuests);
        }
        Ok(())
    }

    /// The chance of each row for this user now, from 0 to 1.
    pub fn chances(&self, draw: &Draw) -> Vec<f64> {
        draw.chances(|prize| self.has_stock_for(prize, &Items::default()))
    }
}

impl Dispenser for StockDispenser<'_> {
    fn points(&self, roll: Roll, range: PointRange) -> u32 {
        self.dice.pick(roll, range)
    }

    fn left(&self, item: &ItemId, own_codes: i64) -> Option<i64> {
        let mut counts = self.stock.counts(item);
        counts.unused_codes += own_codes;
        let left = self.catalog.items.get(item)?.left(counts)?;
        Some(if self.is_guest { 0 } else { left })
    }

    fn draw(&self, id: &DrawId, roll: Roll, taken: &Items) -> Option<DrawnRow<'_>> {
        let draw = self.catalog.draws.get(id).filter(|_| !self.is_preview)?;
        let weights = draw.weights(|prize: &Prize| self.has_stock_for(prize, taken));
        let tickets = PointRange {
            min: 0,
            max: weights.iter().sum::<u32>().checked_sub(1)?,
        };
        let mut ticket = self.dice.pick(roll, tickets);
        for ((index, row), weight) in (0..).zip(&draw.prizes).zip(weights) {
            if ticket < weight {
                let gives = &row.gives;
                return Some(DrawnRow { index, gives });
            }
            ticket -= weight;
        }
        None
    }
}
