use serde::{Deserialize, Serialize};

use crate::{Day, RewardRule};

/// Prizes that a user reached without being paid them, as by a make-up or an import. Only those
/// that the calendar may still show are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SkippedPrizes {
    /// The rule that lists them, which is `daily` or `monthly`.
    pub rule: RewardRule,
    /// A day of the streak, the week or the month that they were counted in.
    pub day: Day,
    /// The lowest count of days whose prize was skipped.
    pub first: u32,
    /// The highest count of days whose prize was skipped.
    pub last: u32,
}

impl SkippedPrizes {
    pub(crate) fn includes(self, count: u32) -> bool {
        (self.first..=self.last).contains(&count)
    }
}
