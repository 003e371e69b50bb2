use serde::{Deserialize, Serialize};

use crate::{ItemId, Table};

/// How many of each item are held, or a change to that. No count is 0.
///
/// ```
/// # use daybit_shared::{ItemId, Items};
/// let coupon: ItemId = "coupon".parse().unwrap();
/// let mut items = Items::from_iter([(coupon.clone(), 2)]);
/// items.add(&items.negated());
/// assert_eq!(items.count(&coupon), 0);
/// assert!(items.is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Table<ItemId, i64>")]
#[cfg_attr(
    feature = "wire",
    derive(utoipa::ToSchema),
    schema(
        value_type = std::collections::HashMap<String, i64>,
        description = "A count for each item, by the item's id. No count is 0."
    )
)]
pub struct Items(Table<ItemId, i64>);

impl Items {
    pub fn count(&self, item: &ItemId) -> i64 {
        self.0.get(item).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ItemId, i64)> {
        self.0.iter().map(|(item, count)| (item, *count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        for (item, count) in other.iter() {
            let sum = self.count(item).saturating_add(count);
            self.0.set(item.clone(), sum);
        }
        self.0.retain(|_, count| *count != 0);
    }

    pub fn negated(&self) -> Self {
        self.map(i64::saturating_neg)
    }

    pub(crate) fn map(&self, change: fn(i64) -> i64) -> Self {
        self.iter()
            .map(|(item, count)| (item.clone(), change(count)))
            .collect()
    }
}

impl From<Table<ItemId, i64>> for Items {
    fn from(mut counts: Table<ItemId, i64>) -> Self {
        counts.retain(|_, count| *count != 0);
        Self(counts)
    }
}

impl FromIterator<(ItemId, i64)> for Items {
    fn from_iter<Counts: IntoIterator<Item = (ItemId, i64)>>(counts: Counts) -> Self {
        Table::from_iter(counts).into()
    }
}
