//! A period, and one user's values in it.

use daybit_shared::wire::Period;
use daybit_shared::{Day, DayRange, TrackId};

use crate::boards::Among;
use crate::boards::counts::CountedBoard;
use crate::boards::standing::Visibility;
use crate::db::stored_as_number;

/// Names a day, a week or a month. The ids rise with the periods' last days, and none is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PeriodId(pub(super) u32);

stored_as_number!(PeriodId, |id| id.0.into(), |n| n
    .try_into()
    .ok()
    .map(PeriodId));

impl PeriodId {
    const PER_DAY: u32 = 4;

    pub(crate) fn of(period: Period, days: DayRange) -> Self {
        let length = match period {
            Period::Day => 1,
            Period::Week => 2,
            Period::Month => 3,
        };
        Self(days.to.index() * Self::PER_DAY + length)
    }

    /// Lower ids are those of the periods that end before this day.
    pub(super) fn first_reaching(day: Day) -> Self {
        Self::of(Period::Day, DayRange::one(day))
    }
}

/// What the board of a period ranks by. The numbers are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Days = 4,
    Earned = 5,
    Amount = 6,
    Order = 7,
}

impl Measure {
    pub(super) const ALL: [Self; 4] = [Self::Days, Self::Earned, Self::Amount, Self::Order];
}

#[derive(Clone, Copy)]
pub(crate) struct PeriodBoard {
    pub(crate) track: TrackId,
    pub(crate) period: PeriodId,
    pub(crate) measure: Measure,
}

impl PeriodBoard {
    pub(super) fn counted(self) -> CountedBoard {
        CountedBoard {
            period: self.period.0.into(),
            track: self.track,
            board: self.measure as i64,
            is_packed: self.measure == Measure::Order,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Score {
    pub(super) visibility: Visibility,
    pub(super) days: u32,
    pub(super) earned: i64,
    pub(super) amount: i64,
    /// Only a day has an order. It stays when the day is taken away, in case it is checked again.
    pub(super) order: Option<u32>,
}

impl Score {
    pub(super) const NOTHING: Self = Self {
        visibility: Visibility::Unnamed,
        days: 0,
        earned: 0,
        amount: 0,
        order: None,
    };

    pub(super) fn is_nothing(self) -> bool {
        let visibility = self.visibility;
        self == Self {
            visibility,
            ..Self::NOTHING
        }
    }

    /// What the board shows. `None` if the user is not on it.
    pub(super) fn value(self, measure: Measure) -> Option<i64> {
        let value = match measure {
            Measure::Days => self.days.into(),
            Measure::Earned => self.earned,
            Measure::Amount => self.amount,
            Measure::Order => self.order.filter(|_| self.days > 0)?.into(),
        };
        (value > 0 && self.visibility != Visibility::Hidden).then_some(value)
    }

    /// A number that is higher for a better value, on every board. It is 0 if the user is not on it.
    pub(super) fn merit(self, measure: Measure) -> i64 {
        match self.value(measure) {
            Some(order) if measure == Measure::Order => (1 << u32::BITS) - order,
            value => value.unwrap_or(0),
        }
    }

    pub(super) fn merit_among(self, among: Among, measure: Measure) -> i64 {
        match among {
            Among::Named if self.visibility != Visibility::Named => 0,
            _ => self.merit(measure),
        }
    }
}
