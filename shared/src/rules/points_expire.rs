use serde::{Deserialize, Serialize};

use crate::{Bounded, Month};

/// When points expire. With neither key, they never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PointsExpire {
    /// Points last until the end of this many months after the one in which they were earned.
    pub after_months: Option<Bounded<0, 120>>,
    /// Points last until the end of this many years after the one in which they were earned.
    pub after_years: Option<Bounded<0, 10>>,
}

impl PointsExpire {
    pub fn is_on(self) -> bool {
        self != Self::default()
    }

    /// The last month in which points that were earned in `earned` can be spent.
    ///
    /// ```
    /// # use daybit_shared::{Bounded, Month, PointsExpire};
    /// let march = Month::new(2026, 3).unwrap();
    /// let months = PointsExpire { after_months: Some(Bounded::new(12)), after_years: None };
    /// assert_eq!(months.last_month(march).to_string(), "2027-03");
    /// let years = PointsExpire { after_months: None, after_years: Some(Bounded::new(1)) };
    /// assert_eq!(years.last_month(march).to_string(), "2027-12");
    /// ```
    pub fn last_month(self, earned: Month) -> Month {
        let months = match (self.after_months, self.after_years) {
            (Some(months), _) => months.get(),
            (None, Some(years)) => 12 * years.get() + 12 - earned.number(),
            (None, None) => return Month::LAST,
        };
        earned.plus(months.cast_signed())
    }
}
