//! The small values that records and outbox entries are made of. They are frozen: a format that
//! needs one to change gets a new one beside it.

use daybit_shared::{self as shared, Day, Month, Timestamp};
use serde::{Deserialize, Serialize};

use super::FormatError;
use crate::store;

/// Days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct DayIndex(u32);

impl DayIndex {
    pub(super) fn of(day: Day) -> Self {
        Self(day.index())
    }

    pub(super) fn read(self) -> Result<Day, FormatError> {
        Day::from_index(self.0).ok_or(FormatError::Damaged)
    }
}

/// Both days count.
#[derive(Serialize, Deserialize)]
pub(super) struct DayRange {
    from: DayIndex,
    to: DayIndex,
}

impl DayRange {
    pub(super) fn of(range: shared::DayRange) -> Self {
        Self {
            from: DayIndex::of(range.from),
            to: DayIndex::of(range.to),
        }
    }

    pub(super) fn read(self) -> Result<shared::DayRange, FormatError> {
        Ok(shared::DayRange {
            from: self.from.read()?,
            to: self.to.read()?,
        })
    }
}

/// Months since 1970-01.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MonthIndex(u32);

impl MonthIndex {
    pub(super) fn of(month: Month) -> Self {
        Self(month.index())
    }

    pub(super) fn read(self) -> Result<Month, FormatError> {
        Month::from_index(self.0).ok_or(FormatError::Damaged)
    }
}

/// All but the items.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Amounts {
    points: i64,
    freezes: i64,
    cards: i64,
}

impl Amounts {
    pub(super) fn of(amounts: &shared::Amounts) -> Self {
        Self {
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
        }
    }

    pub(super) fn read(self) -> shared::Amounts {
        shared::Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
            items: shared::Items::default(),
        }
    }
}

/// Each item's id, with its count.
#[derive(Serialize, Deserialize)]
pub(super) struct Items<'a>(#[serde(borrow)] Vec<(&'a str, i64)>);

impl<'a> Items<'a> {
    pub(super) fn of(items: &'a shared::Items) -> Self {
        Self(items.iter().map(|(id, count)| (&**id, count)).collect())
    }

    pub(super) fn read(self) -> Result<shared::Items, FormatError> {
        let counts = self.0.into_iter();
        counts.map(|(id, count)| Ok((id.parse()?, count))).collect()
    }
}

/// All but its weeks.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    until: MonthIndex,
    total: u32,
    longest: u32,
    open_run: u32,
    last_checked: Option<DayIndex>,
}

impl Summary {
    pub(super) fn of(summary: shared::Summary) -> Self {
        Self {
            until: MonthIndex::of(summary.until),
            total: summary.total,
            longest: summary.longest,
            open_run: summary.open_run,
            last_checked: summary.last_checked.map(DayIndex::of),
        }
    }

    pub(super) fn read(self) -> Result<shared::Summary, FormatError> {
        Ok(shared::Summary {
            until: self.until.read()?,
            total: self.total,
            longest: self.longest,
            open_run: self.open_run,
            last_checked: self.last_checked.map(DayIndex::read).transpose()?,
            week: None,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct MonthlyCount {
    month: MonthIndex,
    used: u32,
}

impl MonthlyCount {
    pub(super) fn of(count: shared::MonthlyCount) -> Self {
        Self {
            month: MonthIndex::of(count.month),
            used: count.used,
        }
    }

    pub(super) fn read(self) -> Result<shared::MonthlyCount, FormatError> {
        Ok(shared::MonthlyCount {
            month: self.month.read()?,
            used: self.used,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings<'a> {
    #[serde(borrow)]
    name: Option<&'a str>,
    #[serde(borrow)]
    zone: Option<&'a str>,
    day_start_minutes: Option<u32>,
}

impl<'a> Settings<'a> {
    pub(super) fn of(settings: &'a shared::Settings) -> Self {
        Self {
            name: settings.name.as_deref(),
            zone: settings.zone.as_deref(),
            day_start_minutes: settings.day_start.map(shared::DayStart::index),
        }
    }

    pub(super) fn read(self) -> Result<shared::Settings, FormatError> {
        let day_start = |minutes| shared::DayStart::from_index(minutes).ok_or(FormatError::Damaged);
        Ok(shared::Settings {
            name: self.name.map(String::from),
            zone: self.zone.map(String::from),
            day_start: self.day_start_minutes.map(day_start).transpose()?,
            ..shared::Settings::default()
        })
    }
}

/// A month that has a bitmap. In each set, day `d` is the bit worth `2^(d-1)`.
#[derive(Serialize, Deserialize)]
pub(super) struct OpenMonth {
    month: MonthIndex,
    /// `None` if all three sets are empty, as they mostly are.
    other_marks: Option<OtherMarks>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct OtherMarks {
    made_up: u32,
    frozen: u32,
    revoked: u32,
}

impl OpenMonth {
    pub(super) fn of(&(month, marks): &(Month, shared::Marks)) -> Self {
        let other_marks = OtherMarks {
            made_up: marks.made_up.0,
            frozen: marks.frozen.0,
            revoked: marks.revoked.0,
        };
        Self {
            month: MonthIndex::of(month),
            other_marks: (other_marks != OtherMarks::default()).then_some(other_marks),
        }
    }

    /// With no checked days.
    pub(super) fn read(self) -> Result<(Month, shared::Marks), FormatError> {
        let month = self.month.read()?;
        let other_marks = self.other_marks.unwrap_or_default();
        let days = |bits| shared::DaySet(bits).intersection(shared::DaySet::whole(month));
        let marks = shared::Marks {
            made_up: days(other_marks.made_up),
            frozen: days(other_marks.frozen),
            revoked: days(other_marks.revoked),
            ..shared::Marks::default()
        };
        Ok((month, marks))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Expiring {
    value: u32,
    /// Unix seconds.
    until: i64,
}

impl Expiring {
    pub(super) fn of(figure: store::Expiring) -> Self {
        Self {
            value: figure.value,
            until: figure.until.seconds(),
        }
    }

    pub(super) fn read(self) -> store::Expiring {
        store::Expiring {
            value: self.value,
            until: Timestamp::from_seconds(self.until),
        }
    }
}
