//! What the readers produce, and where they put it.

use daybit_shared::{Day, Status, wire::UserId};

use crate::dates::When;

/// Takes the days that a reader finds. They come in any order, and a day may come twice.
pub trait DaySink {
    /// An error ends the import.
    fn add(&mut self, user: &UserId, day: SourceDay) -> impl Future<Output = anyhow::Result<()>>;
}

/// One day of one user, as the source gives it.
pub struct SourceDay {
    /// Checked, frozen or excused. The readers leave out missed days.
    pub status: Status,
    /// The date, or the time of the check-in.
    pub when: When,
    /// The user's zone, if the source names it.
    pub zone: Option<&'static str>,
}

impl SourceDay {
    pub(crate) fn checked(day: Day) -> Self {
        Self {
            status: Status::Checked,
            when: When::Day(day),
            zone: None,
        }
    }
}
