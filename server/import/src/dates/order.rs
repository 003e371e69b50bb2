//! Whether a file's dates put the day, the month or the year first.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::bail;

use super::ParsedDate;

/// How to read a date like 04/11/26, whose year does not come first in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DateOrder {
    /// Day first
    Dmy,
    /// Month first
    Mdy,
    /// A two-digit year first
    Ymd,
}

impl DateOrder {
    pub(super) const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    fn description(self) -> &'static str {
        match self {
            Self::Dmy => "dmy (day-first)",
            Self::Mdy => "mdy (month-first)",
            Self::Ymd => "ymd (year-first)",
        }
    }
}

/// Finds the one order in which every date of a file is valid.
pub(crate) struct OrderDetector {
    candidates: [Candidate; 3],
}

struct Candidate {
    order: DateOrder,
    /// The first line that is no date in this order.
    first_mismatch: Option<u64>,
    /// A hash of all the dates as this order reads them. If two orders have the same hash, the
    /// choice between them makes no difference.
    digest: DefaultHasher,
}

impl OrderDetector {
    pub(crate) fn new() -> Self {
        let candidates = DateOrder::ALL.map(|order| Candidate {
            order,
            first_mismatch: None,
            digest: DefaultHasher::new(),
        });
        Self { candidates }
    }

    pub(crate) fn add(&mut self, line: u64, parsed: ParsedDate) {
        for candidate in &mut self.candidates {
            let when = parsed.in_order(candidate.order);
            when.hash(&mut candidate.digest);
            if when.is_none() && candidate.first_mismatch.is_none() {
                candidate.first_mismatch = Some(line);
            }
        }
    }

    pub(crate) fn order(&self) -> anyhow::Result<DateOrder> {
        let fitting: Vec<&Candidate> = self
            .candidates
            .iter()
            .filter(|candidate| candidate.first_mismatch.is_none())
            .collect();
        if let Some(first) = fitting.first()
            && fitting
                .iter()
                .all(|other| other.digest.finish() == first.digest.finish())
        {
            return Ok(first.order);
        }
        if fitting.is_empty()
            && let Some(not_day_first) = self.first_mismatch(DateOrder::Dmy)
            && let Some(not_month_first) = self.first_mismatch(DateOrder::Mdy)
        {
            bail!(
                "the dates are in mixed orders: line {not_day_first} is not day-first, \
                 and line {not_month_first} is not month-first. Mend them, or pass --date-order"
            );
        }
        let choices: Vec<&str> = fitting
            .iter()
            .map(|candidate| candidate.order.description())
            .collect();
        bail!(
            "the dates can be read in more than one order. Say which with --date-order {}",
            choices.join(" or ")
        )
    }

    fn first_mismatch(&self, order: DateOrder) -> Option<u64> {
        let candidate = self.candidates.iter().find(|other| other.order == order)?;
        candidate.first_mismatch
    }
}
