//! Whether a file's dates put the day, the month or the year first.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::bail;

use super::Readings;

/// How to read a date like 04/11/26, whose year does not come first in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Order {
    /// Day first
    Dmy,
    /// Month first
    Mdy,
    /// A two-digit year first
    Ymd,
}

impl Order {
    pub(super) const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    fn description(self) -> &'static str {
        match self {
            Self::Dmy => "dmy (day-first)",
            Self::Mdy => "mdy (month-first)",
            Self::Ymd => "ymd (year-first)",
        }
    }
}

/// Finds the order that fits a whole file.
pub(crate) struct OrderSurvey {
    candidates: [Candidate; 3],
}

struct Candidate {
    order: Order,
    /// The first line that is no date in this order.
    misfit: Option<u64>,
    /// Orders with the same digest read every date alike.
    digest: DefaultHasher,
}

impl OrderSurvey {
    pub(crate) fn new() -> Self {
        let candidates = Order::ALL.map(|order| Candidate {
            order,
            misfit: None,
            digest: DefaultHasher::new(),
        });
        Self { candidates }
    }

    pub(crate) fn add(&mut self, line: u64, readings: Readings) {
        for candidate in &mut self.candidates {
            let reading = readings.read(candidate.order);
            reading.hash(&mut candidate.digest);
            if reading.is_none() && candidate.misfit.is_none() {
                candidate.misfit = Some(line);
            }
        }
    }

    pub(crate) fn order(&self) -> anyhow::Result<Order> {
        let fitting: Vec<&Candidate> = self
            .candidates
            .iter()
            .filter(|candidate| candidate.misfit.is_none())
            .collect();
        if let Some(first) = fitting.first()
            && fitting
                .iter()
                .all(|other| other.digest.finish() == first.digest.finish())
        {
            return Ok(first.order);
        }
        if fitting.is_empty()
            && let Some(not_day_first) = self.misfit(Order::Dmy)
            && let Some(not_month_first) = self.misfit(Order::Mdy)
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

    fn misfit(&self, order: Order) -> Option<u64> {
        let candidate = self.candidates.iter().find(|other| other.order == order)?;
        candidate.misfit
    }
}
