//! What a user can ask of the server from the calendar.

use daybit_shared::{Day, Extreme, Outcome, Price, Refusal, RulesEngine};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Click {
    /// Without a day, the server checks whichever day is today for the user.
    CheckIn(Option<Day>),
    /// `price` is the one that the dialog showed.
    MakeUp { day: Day, price: Price },
}

impl Click {
    /// Applies the click locally. A random reward counts as its minimum, since only the server
    /// knows the real amount.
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

    /// The same click with its day filled in. A retry needs that, or after midnight it would check
    /// a day that the user never clicked.
    #[cfg(any(feature = "hydrate", test))]
    pub(crate) fn dated(self, today: Day) -> Self {
        match self {
            Self::CheckIn(None) => Self::CheckIn(Some(today)),
            dated => dated,
        }
    }
}
