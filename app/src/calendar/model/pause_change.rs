//! Setting or ending a pause. Unlike a click, it shows only once the server has it.

use daybit_shared::{Day, DayRange, Refusal};
#[cfg(any(feature = "hydrate", test))]
use daybit_shared::{PausedBy, RulesEngine};

use super::failures::may_pass;
#[cfg(any(feature = "hydrate", test))]
use super::state::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "hydrate"),
    allow(dead_code, reason = "only the browser makes one")
)]
pub(crate) enum PauseChange {
    Set(DayRange),
    /// Ends the pause that starts on this day.
    End(Day),
}

/// Why the last change to the pauses is not known to be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "hydrate"),
    allow(dead_code, reason = "only the browser makes one")
)]
pub(crate) enum PauseFailure {
    LacksDates,
    Refused(Refusal),
    Failed { change: PauseChange, code: String },
}

impl PauseFailure {
    /// The change to send again, or `None` if that would not help.
    pub(crate) fn retry(&self) -> Option<PauseChange> {
        match self {
            Self::Failed { change, code } if may_pass(code) => Some(*change),
            _ => None,
        }
    }
}

#[cfg(any(feature = "hydrate", test))]
impl PauseChange {
    fn is_done_in(self, engine: &RulesEngine<'_>) -> bool {
        match self {
            Self::Set(days) => engine.pauses().any(|pause| pause == days),
            Self::End(from) => engine.pauses().all(|pause| pause.from != from),
        }
    }
}

#[cfg(any(feature = "hydrate", test))]
impl Model {
    /// Returns whether the change has to be sent. The rules run here first, because their refusal
    /// says more than a problem's code does.
    pub(crate) fn begin_pause_change(&mut self, change: PauseChange) -> bool {
        if self.is_pausing {
            return false;
        }
        self.drop_refusals();
        let refusal = match change {
            PauseChange::Set(days) => self.engine().pause(days, PausedBy::User).err(),
            PauseChange::End(_) => None,
        };
        self.pause_failure = refusal.map(PauseFailure::Refused);
        self.is_pausing = refusal.is_none();
        self.is_pausing
    }

    /// Drops the failure if the change was stored although its answer was lost.
    pub(super) fn review_pause_failure(&mut self) {
        if let Some(PauseFailure::Failed { change, .. }) = self.pause_failure
            && change.is_done_in(&self.confirmed.engine())
        {
            self.pause_failure = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_found_without_a_request_and_has_its_numbers() {
        let mut model = Model::default();
        assert!(!model.begin_pause_change(PauseChange::Set(DayRange::one(Day::FIRST))));
        let refusal = Refusal::NoPauseDaysLeft {
            left: 0,
            year: 1970,
        };
        assert_eq!(model.pause_failure, Some(PauseFailure::Refused(refusal)));
    }
}
