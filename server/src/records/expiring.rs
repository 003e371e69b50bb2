//! Values that end by themselves at a known time, such as a streak.

use daybit_shared::{Day, RulesEngine, Timestamp};

use crate::zones::Moment;

/// A figure that drops to 0 at `until`, unless the user writes again first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expiring {
    pub(crate) value: u32,
    pub(crate) until: Timestamp,
}

impl Expiring {
    /// A zero always gets the same `until`, so that a row is not rewritten only because that time
    /// changed.
    pub(crate) fn new(value: u32, until: impl FnOnce() -> Timestamp) -> Self {
        let until = if value == 0 {
            Timestamp::from_seconds(0)
        } else {
            until()
        };
        Self { value, until }
    }

    /// `None` if the value is 0 at `now`.
    pub(crate) fn unless_over(self, now: Timestamp) -> Option<Self> {
        (self.value > 0 && self.until > now).then_some(self)
    }
}

pub(crate) fn current_streak(engine: &RulesEngine<'_>, moment: Moment) -> Expiring {
    Expiring::new(engine.streak().current, || {
        end_of(engine.alive_through(), engine, moment)
    })
}

pub(crate) fn end_of(day: Day, engine: &RulesEngine<'_>, moment: Moment) -> Timestamp {
    moment.end_of(day, engine.user().account.settings.clock(engine.rules()))
}
