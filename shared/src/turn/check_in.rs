//! Checking today.

use super::{Outcome, Turn};
use crate::{Day, Refusal};

impl Turn<'_> {
    /// Checks today. `named` is the day that the caller believes it is.
    pub fn check_in(&mut self, named: Option<Day>) -> Result<Outcome, Refusal> {
        let (day, today) = (named.unwrap_or(self.today), self.today);
        // Yesterday is accepted only as a retry that crossed midnight.
        if (day == today || Some(day) == today.previous()) && self.user.history.is_checked(day) {
            Ok(Outcome::repeat(day))
        } else if day == today {
            Ok(self.check(day, None))
        } else {
            Err(Refusal::DayChanged { day, today })
        }
    }
}
