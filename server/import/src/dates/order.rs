//! Whether a file's dates put the day, the month or the year first.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::bail;

use super::ParsedDate;
use crate::flag::FlagName;
use crate::phrase::{quoted, say};
use crate::question::{Answer, Question};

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

    fn as_answer(self) -> Answer {
        let (name, meaning) = match self {
            Self::Dmy => ("dmy", say!("The day comes first", "日在前")),
            Self::Mdy => ("mdy", say!("The month comes first", "月在前")),
            Self::Ymd => ("ymd", say!("The year comes first", "年在前")),
        };
        Answer::new(FlagName::DateOrder.with(name), meaning)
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

    /// `example` is one of the dates, to show in a question.
    pub(crate) fn order(&self, example: &str) -> anyhow::Result<DateOrder> {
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
        let example = quoted(example);
        let text = say!(
            "Dates such as {example} can be read in more than one order. Which is it?",
            "{example} 这样的日期有多种读法。应按哪种顺序？"
        );
        let answers = fitting.iter().map(|candidate| candidate.order.as_answer());
        Err(Question::new(text, answers).into())
    }

    fn first_mismatch(&self, order: DateOrder) -> Option<u64> {
        let candidate = self.candidates.iter().find(|other| other.order == order)?;
        candidate.first_mismatch
    }
}
