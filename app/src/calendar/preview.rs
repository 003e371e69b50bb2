//! What a click would do, worked out by `shared` with no request.

use std::ops::RangeInclusive;

use daybit_shared::{Day, Outcome, Turn};

use super::model::Click;

pub(super) struct Preview {
    pub(super) outcome: Outcome,
    pub(super) streak: u32,
    /// The run that the click would make.
    pub(super) run: RangeInclusive<Day>,
}

impl Preview {
    /// `None` for a day that a click would not change.
    pub(super) fn of(turn: &Turn<'_>, day: Day) -> Option<Self> {
        if !turn.rules().self_check_in {
            return None;
        }
        let mut after = turn.clone();
        let outcome = Click::on(day, turn.today()).apply(&mut after).ok()?;
        if !outcome.new {
            return None;
        }
        Some(Self {
            outcome,
            streak: after.streak().current,
            run: after.user().history.run_around(day)?,
        })
    }
}
