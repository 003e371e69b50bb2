use serde::{Deserialize, Serialize};

use crate::{Day, History, Month, RewardRule};

/// Prizes that a user reached without being paid them, as by a make-up or an import. Only those
/// that the calendar may still show are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SkippedPrizes {
    /// The rule that lists them, which is `daily` or `monthly`.
    pub rule: RewardRule,
    /// A day of the streak, the week or the month that they were counted in. It is null for daily
    /// prizes that go by the days in all.
    pub day: Option<Day>,
    /// The lowest count of days whose prize was skipped. A full month counts as 0.
    pub first: u32,
    /// The highest count of days whose prize was skipped.
    pub last: u32,
}

impl SkippedPrizes {
    /// The count that stands for the prize for a full month.
    pub(crate) const FULL_MONTH: u32 = 0;

    /// Whether they can still be on a strip once the months before `until` are only a summary. A
    /// summary cannot tell which streak a day was in, so all others have to go with those months.
    pub fn outlast_summary(self, history: &History, until: Month) -> bool {
        let first_open = until.first_day();
        self.day
            .is_none_or(|day| day >= first_open || history.has_run_from(day, first_open))
    }

    pub(crate) fn includes(self, count: u32) -> bool {
        (self.first..=self.last).contains(&count)
    }
}
