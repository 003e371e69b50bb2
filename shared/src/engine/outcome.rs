use super::Payment;
use crate::{Day, Prize, Reward};

/// What came of a check-in, a make-up or an activity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Whether it checked the day.
    pub new: bool,
    pub day: Day,
    pub reward: Reward,
    /// The daily prizes that it reached without paying them, added up.
    pub skipped: Prize,
    /// Only a new make-up has one.
    pub payment: Option<Payment>,
}

impl Outcome {
    pub fn repeat(day: Day) -> Self {
        Self {
            new: false,
            day,
            reward: Reward::default(),
            skipped: Prize::default(),
            payment: None,
        }
    }

    /// The points charged.
    pub fn cost(&self) -> u32 {
        self.payment.map_or(0, Payment::cost)
    }
}
