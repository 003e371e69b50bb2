use serde::{Deserialize, Serialize};

use crate::{History, Month, Table};

/// The highest that a user's counts of checked days stood before a correction lowered them. A count
/// earns prizes again only once it passes its peak, so nothing is paid twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Peaks {
    /// The peak of the number of checked days in all.
    pub total: u32,
    /// The peak of the number of checked days in a month, by month. A month whose count never fell
    /// needs no entry.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub months: Table<Month, u32>,
}

impl Peaks {
    /// Call it before a checked day of that month is taken away.
    pub fn note(&mut self, month: Month, history: &History) {
        self.total = self.of_total(history);
        self.months.set(month, self.of_month(month, history));
    }

    pub fn of_total(&self, history: &History) -> u32 {
        self.total.max(history.totals().total)
    }

    /// The month must be open.
    pub fn of_month(&self, month: Month, history: &History) -> u32 {
        let noted = self.months.get(&month).copied().unwrap_or(0);
        noted.max(history.marks(month).checked.count())
    }
}
