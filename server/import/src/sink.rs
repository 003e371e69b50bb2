//! What the readers produce, and where they put it.

use daybit_shared::{Day, Status, wire::UserId};
use serde::{Deserialize, Serialize};

use crate::amount::Amount;
use crate::dates::When;
use crate::phrase::Phrase;

/// Takes the days that a reader finds. They come in any order, and a day may come twice.
pub trait DaySink {
    /// An error ends the import.
    fn add(&mut self, user: &UserId, day: &SourceDay) -> anyhow::Result<()>;
}

/// One day of one user, as the source gives it.
#[derive(Serialize, Deserialize)]
pub struct SourceDay {
    pub mark: Mark,
    /// The date, or the time of the check-in.
    pub when: When,
    /// The user's zone, if the source names it.
    pub zone: Option<String>,
}

/// What a source says of a day. The readers leave out missed days.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    /// Checked, frozen or excused.
    Status(Status),
    /// The day is checked if its amounts add up to [`Reading::at_least`].
    Amount(Amount),
}

/// How a source was read.
#[derive(Default)]
pub struct Reading {
    /// Lines that let the user see whether it was understood.
    pub summary: Vec<Phrase>,
    pub at_least: Amount,
}

impl SourceDay {
    pub(crate) fn checked(day: Day) -> Self {
        Self {
            mark: Mark::Status(Status::Checked),
            when: When::Day(day),
            zone: None,
        }
    }
}
