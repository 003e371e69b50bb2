//! What a user can ask of the server from the calendar.

use daybit_shared::{Day, Extreme, Outcome, Price, Refusal, RulesEngine};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Click {
    /// With no day, it is for whichever day the server says that it is.
    CheckIn(Option<Day>),
    /// At the price that the question showed.
    MakeUp { day: Day, price: Price },
}

impl Click {
    /// A random amount counts as its least, until the server has said more.
    pub(crate) fn apply(self, engine: &mut RulesEngine<'_>) -> Result<Outcome, Refusal> {
        match self {
            Self::CheckIn(day) => engine.check_in(day),
            Self::MakeUp { day, price } => engine.make_up_with(day, Some(price), &Extreme::Least),
        }
    }

    pub(crate) fn day(self, today: Day) -> Day {
        match self {
            Self::CheckIn(day) => day.unwrap_or(today),
            Self::MakeUp { day, .. } => day,
        }
    }

    /// For sending later, when it must not be filed under a day that the page never showed.
    #[cfg(any(feature = "hydrate", test))]
    pub(crate) fn dated(self, today: Day) -> Self {
        match self {
            Self::CheckIn(None) => Self::CheckIn(Some(today)),
            dated => dated,
        }
    }
}
