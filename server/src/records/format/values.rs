//! The small values that records and events are made of. They are frozen: a new format that needs a
//! different value adds a new type beside the old one.

use daybit_shared::{self as shared, Day, Month, Timestamp, TrackId};
use serde::{Deserialize, Serialize};

use super::FormatError;

/// Days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DayIndex(u32);

impl DayIndex {
    pub(crate) fn of(day: Day) -> Self {
        Self(day.index())
    }

    pub(crate) fn read(self) -> Result<Day, FormatError> {
        Day::from_index(self.0).ok_or(FormatError::Damaged)
    }
}

/// The range includes both ends.
#[derive(Serialize, Deserialize)]
pub(crate) struct DayRange {
    from: DayIndex,
    to: DayIndex,
}

impl DayRange {
    pub(crate) fn of(range: shared::DayRange) -> Self {
        Self {
            from: DayIndex::of(range.from),
            to: DayIndex::of(range.to),
        }
    }

    pub(crate) fn read(self) -> Result<shared::DayRange, FormatError> {
        Ok(shared::DayRange {
            from: self.from.read()?,
            to: self.to.read()?,
        })
    }
}

/// Months since 1970-01.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MonthIndex(u32);

impl MonthIndex {
    pub(crate) fn of(month: Month) -> Self {
        Self(month.index())
    }

    pub(crate) fn read(self) -> Result<Month, FormatError> {
        Month::from_index(self.0).ok_or(FormatError::Damaged)
    }
}

/// Amounts without their items, which are stored separately.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Amounts {
    points: i64,
    freezes: i64,
    cards: i64,
}

impl Amounts {
    pub(crate) fn of(amounts: &shared::Amounts) -> Self {
        Self {
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
        }
    }

    pub(crate) fn read(self) -> shared::Amounts {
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
pub(crate) struct Items<'a>(#[serde(borrow)] Vec<(&'a str, i64)>);

impl<'a> Items<'a> {
    pub(crate) fn of(items: &'a shared::Items) -> Self {
        Self(items.iter().map(|(id, count)| (&**id, count)).collect())
    }

    pub(crate) fn read(self) -> Result<shared::Items, FormatError> {
        let counts = self.0.into_iter();
        counts.map(|(id, count)| Ok((id.parse()?, count))).collect()
    }
}

/// A history's summary without its weekly part, which is stored separately.
#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    until: MonthIndex,
    total: u32,
    longest: u32,
    open_run: u32,
    last_checked: Option<DayIndex>,
}

impl Summary {
    pub(crate) fn of(summary: shared::Summary) -> Self {
        Self {
            until: MonthIndex::of(summary.until),
            total: summary.total,
            longest: summary.longest,
            open_run: summary.open_run,
            last_checked: summary.last_checked.map(DayIndex::of),
        }
    }

    pub(crate) fn read(self) -> Result<shared::Summary, FormatError> {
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
pub(crate) struct MonthlyCount {
    month: MonthIndex,
    used: u32,
}

impl MonthlyCount {
    pub(crate) fn of(count: shared::MonthlyCount) -> Self {
        Self {
            month: MonthIndex::of(count.month),
            used: count.used,
        }
    }

    pub(crate) fn read(self) -> Result<shared::MonthlyCount, FormatError> {
        Ok(shared::MonthlyCount {
            month: self.month.read()?,
            used: self.used,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Settings<'a> {
    #[serde(borrow)]
    name: Option<&'a str>,
    #[serde(borrow)]
    zone: Option<&'a str>,
    day_start_minutes: Option<u32>,
}

impl<'a> Settings<'a> {
    pub(crate) fn of(settings: &'a shared::Settings) -> Self {
        Self {
            name: settings.name.as_deref(),
            zone: settings.zone.as_deref(),
            day_start_minutes: settings.day_start.map(shared::DayStart::index),
        }
    }

    pub(crate) fn read(self) -> Result<shared::Settings, FormatError> {
        let day_start = |minutes| shared::DayStart::from_index(minutes).ok_or(FormatError::Damaged);
        Ok(shared::Settings {
            name: self.name.map(String::from),
            zone: self.zone.map(String::from),
            day_start: self.day_start_minutes.map(day_start).transpose()?,
            ..shared::Settings::default()
        })
    }
}

/// A month, without its checked days. In each set, day `d` is the bit worth `2^(d-1)`.
#[derive(Serialize, Deserialize)]
pub(crate) struct OpenMonth {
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
    pub(crate) fn of(&(month, marks): &(Month, shared::MonthMarks)) -> Self {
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

    /// Returns the month with no checked days.
    pub(crate) fn read(self) -> Result<(Month, shared::MonthMarks), FormatError> {
        let month = self.month.read()?;
        let other_marks = self.other_marks.unwrap_or_default();
        let days = |bits| shared::DaySet(bits).intersection(shared::DaySet::whole(month));
        let marks = shared::MonthMarks {
            made_up: days(other_marks.made_up),
            frozen: days(other_marks.frozen),
            revoked: days(other_marks.revoked),
            ..shared::MonthMarks::default()
        };
        Ok((month, marks))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Peaks {
    total: u32,
    months: Vec<(MonthIndex, u32)>,
}

impl Peaks {
    pub(crate) fn of(peaks: &shared::Peaks) -> Self {
        let months = peaks.months.iter();
        Self {
            total: peaks.total,
            months: months
                .map(|(month, peak)| (MonthIndex::of(*month), *peak))
                .collect(),
        }
    }

    pub(crate) fn read(self) -> Result<shared::Peaks, FormatError> {
        let months = self.months.into_iter();
        let months = months.map(|(month, peak)| Ok((month.read()?, peak)));
        Ok(shared::Peaks {
            total: self.total,
            months: months.collect::<Result<_, FormatError>>()?,
            ..shared::Peaks::default()
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Boost {
    percent: u32,
    /// Unix seconds.
    until: Option<i64>,
}

impl Boost {
    pub(crate) fn of(boost: shared::UserBoost) -> Self {
        Self {
            percent: boost.percent.get(),
            until: boost.until.map(Timestamp::seconds),
        }
    }

    pub(crate) fn read(self) -> Result<shared::UserBoost, FormatError> {
        Ok(shared::UserBoost {
            percent: self.percent.try_into().map_err(|_| FormatError::Damaged)?,
            until: self.until.map(Timestamp::from_seconds),
        })
    }
}

/// Minutes after midnight. `None` is off.
#[derive(Serialize, Deserialize)]
pub(crate) struct RemindAt(Option<u32>);

impl RemindAt {
    pub(crate) fn of(choice: shared::RemindAt) -> Self {
        Self(match choice {
            shared::RemindAt::Time(time) => Some(time.index()),
            shared::RemindAt::Off => None,
        })
    }

    pub(crate) fn read(self) -> Result<shared::RemindAt, FormatError> {
        let Some(minutes) = self.0 else {
            return Ok(shared::RemindAt::Off);
        };
        let time = shared::TimeOfDay::from_index(minutes).ok_or(FormatError::Damaged)?;
        Ok(shared::RemindAt::Time(time))
    }
}

/// `None` stands for the default track, which nearly every user has.
#[derive(Serialize, Deserialize)]
pub(crate) struct Track<'a>(#[serde(borrow)] Option<&'a str>);

impl<'a> Track<'a> {
    pub(crate) fn of(track: &'a TrackId) -> Self {
        Self((!track.is_default()).then_some(track))
    }

    pub(crate) fn read(self) -> Result<TrackId, FormatError> {
        Ok(self.0.map(str::parse).transpose()?.unwrap_or_default())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Preferences {
    goal: Option<u32>,
    remind_at: Option<RemindAt>,
}

impl Preferences {
    pub(crate) fn of(preferences: shared::TrackPreferences) -> Self {
        Self {
            goal: preferences.goal,
            remind_at: preferences.remind_at.map(RemindAt::of),
        }
    }

    pub(crate) fn read(self) -> Result<shared::TrackPreferences, FormatError> {
        Ok(shared::TrackPreferences {
            goal: self.goal,
            remind_at: self.remind_at.map(RemindAt::read).transpose()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Rule {
    Daily,
    Milestones,
    Every,
    EarnEvery,
    Monthly,
    Totals,
    Boosts,
    Shop,
}

impl Rule {
    pub(crate) fn of(rule: shared::RewardRule) -> Self {
        match rule {
            shared::RewardRule::Daily => Self::Daily,
            shared::RewardRule::Milestones => Self::Milestones,
            shared::RewardRule::Every => Self::Every,
            shared::RewardRule::EarnEvery => Self::EarnEvery,
            shared::RewardRule::Monthly => Self::Monthly,
            shared::RewardRule::Totals => Self::Totals,
            shared::RewardRule::Boosts => Self::Boosts,
            shared::RewardRule::Shop => Self::Shop,
        }
    }

    pub(crate) fn read(self) -> shared::RewardRule {
        match self {
            Self::Daily => shared::RewardRule::Daily,
            Self::Milestones => shared::RewardRule::Milestones,
            Self::Every => shared::RewardRule::Every,
            Self::EarnEvery => shared::RewardRule::EarnEvery,
            Self::Monthly => shared::RewardRule::Monthly,
            Self::Totals => shared::RewardRule::Totals,
            Self::Boosts => shared::RewardRule::Boosts,
            Self::Shop => shared::RewardRule::Shop,
        }
    }
}
