//! The parts of a user's progress in a track that most users do not have.

use daybit_shared::{
    self as shared, CheckInOrder, Day, DayAmount, DayAmounts, DayCount, DaySet, DaysOffId, Excuses,
    History, PausedBy, Pauses, RewardRule, SkippedPrizes, Summary, WeekRule, WeekSummary, Weekday,
};
use serde::{Deserialize, Serialize};

use super::FormatError;
use super::undone_day::UndoneDay;
use super::values::{DayIndex, DayRange, MonthIndex, MonthlyCount, Preferences};
use crate::records::record::TrackRecord;

#[derive(Serialize, Deserialize)]
pub(crate) enum TrackExtra {
    /// One entry for each open month that has free freezes or excused days.
    FurtherMarks(Vec<FurtherMarks>),
    Pauses(Vec<Pause>),
    /// The weekly part of the history's summary.
    Weeks(Weeks),
    /// Only format 2 wrote this variant. It stays so that the later variants keep their numbers.
    Retired(Weeks),
    DaysOffSeen(u64),
    /// Only format 2 wrote this variant. It has the last few days, each with its amount.
    Activity(Vec<(DayIndex, u32)>),
    Amounts(AmountRun),
    /// A week's first day, and the peak of its count.
    WeekPeak(DayIndex, u32),
    LostLaps {
        length: u32,
        laps: u32,
    },
    FullMonth(MonthIndex),
    Skipped(Skipped),
    /// A day, and the order of its check-in.
    Order(DayIndex, u32),
    Preferences(Preferences),
    StreakRepairs(MonthlyCount),
    Undone(UndoneDay),
}

/// The amounts of days that follow each other and have the same goal.
#[derive(Serialize, Deserialize)]
pub(crate) struct AmountRun {
    first: DayIndex,
    goal: Option<u32>,
    amounts: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Skipped {
    /// Otherwise they are daily prizes.
    is_monthly: bool,
    day: Option<DayIndex>,
    first: u32,
    last: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Weeks {
    goal: u32,
    /// Monday is 0.
    start: u32,
    checked: u32,
    covered: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Pause {
    ByUser(DayRange),
    ByOperator(DayRange),
}

/// In each set, day `d` is the bit worth `2^(d-1)`.
#[derive(Serialize, Deserialize)]
pub(crate) struct FurtherMarks {
    month: MonthIndex,
    frozen_free: u32,
    rest: u32,
    paused: u32,
    off: u32,
}

impl TrackExtra {
    pub(super) fn all_of(track_record: &TrackRecord) -> Vec<Self> {
        let mut extras = Vec::new();
        let further_marks = FurtherMarks::all_of(&track_record.history);
        if !further_marks.is_empty() {
            extras.push(Self::FurtherMarks(further_marks));
        }
        let pauses = track_record.pauses.all();
        if !pauses.is_empty() {
            extras.push(Self::Pauses(pauses.iter().map(Pause::of).collect()));
        }
        let weeks = track_record.history.summary().week;
        extras.extend(weeks.map(Weeks::of).map(Self::Weeks));
        extras.extend(track_record.days_off_seen.map(|id| Self::DaysOffSeen(id.0)));
        extras.extend(AmountRun::all_of(&track_record.activity).map(Self::Amounts));
        let peaks = &track_record.peaks;
        for (&first_day, &peak) in peaks.weeks.iter() {
            extras.push(Self::WeekPeak(DayIndex::of(first_day), peak));
        }
        for (&length, &laps) in peaks.lost_laps.iter() {
            extras.push(Self::LostLaps { length, laps });
        }
        extras.extend(
            peaks
                .full_months
                .iter()
                .copied()
                .map(MonthIndex::of)
                .map(Self::FullMonth),
        );
        extras.extend(
            track_record
                .skipped
                .iter()
                .map(Skipped::of)
                .map(Self::Skipped),
        );
        if let Some(CheckInOrder { day, order }) = track_record.order {
            extras.push(Self::Order(DayIndex::of(day), order));
        }
        let preferences = track_record.preferences.unless_default();
        extras.extend(preferences.map(Preferences::of).map(Self::Preferences));
        if track_record.streak_repairs.used > 0 {
            extras.push(Self::StreakRepairs(MonthlyCount::of(
                track_record.streak_repairs,
            )));
        }
        extras.extend(
            track_record
                .undone
                .iter()
                .map(UndoneDay::of)
                .map(Self::Undone),
        );
        extras
    }

    pub(crate) fn apply_to(self, track_record: &mut TrackRecord) -> Result<(), FormatError> {
        match self {
            Self::FurtherMarks(months) => {
                track_record.history = FurtherMarks::added_to(&track_record.history, months)?;
            }
            Self::Weeks(weeks) => {
                let summary = Summary {
                    week: Some(weeks.read()?),
                    ..track_record.history.summary()
                };
                let months = track_record.history.months().iter().copied();
                track_record.history = History::new(summary, months);
            }
            Self::Retired(_) => return Err(FormatError::Damaged),
            Self::DaysOffSeen(id) => track_record.days_off_seen = Some(DaysOffId(id)),
            Self::Activity(pairs) => {
                for (day, amount) in pairs {
                    let day = day.read()?;
                    track_record.activity.set(DayAmount {
                        day,
                        amount,
                        goal: None,
                    });
                }
            }
            Self::Amounts(run) => run.add_to(&mut track_record.activity)?,
            Self::WeekPeak(first_day, peak) => {
                track_record.peaks.weeks.set(first_day.read()?, peak)
            }
            Self::LostLaps { length, laps } => track_record.peaks.lost_laps.set(length, laps),
            Self::FullMonth(month) => track_record.peaks.full_months.push(month.read()?),
            Self::Skipped(skipped) => track_record.skipped.push(skipped.read()?),
            Self::Order(day, order) => {
                let day = day.read()?;
                track_record.order = Some(CheckInOrder { day, order });
            }
            Self::Preferences(preferences) => track_record.preferences = preferences.read()?,
            Self::StreakRepairs(count) => track_record.streak_repairs = count.read()?,
            Self::Undone(undone) => track_record.undone.push(undone.read()?),
            Self::Pauses(pauses) => {
                let pauses = pauses.into_iter().map(Pause::read);
                let pauses = Pauses::new(pauses.collect::<Result<_, _>>()?);
                track_record.pauses = pauses.ok_or(FormatError::Damaged)?;
            }
        }
        Ok(())
    }
}

impl AmountRun {
    fn all_of(activity: &DayAmounts) -> impl Iterator<Item = Self> {
        let goes_on = |entry: &DayAmount, next: &DayAmount| {
            next.day.days_since(entry.day) == 1 && next.goal == entry.goal
        };
        activity.all().chunk_by(goes_on).map(|run| Self {
            first: DayIndex::of(run[0].day),
            goal: run[0].goal,
            amounts: run.iter().map(|entry| entry.amount).collect(),
        })
    }

    fn add_to(self, activity: &mut DayAmounts) -> Result<(), FormatError> {
        let goal = self.goal;
        for (day, amount) in self.first.read()?.through(Day::LAST).zip(self.amounts) {
            activity.set(DayAmount { day, amount, goal });
        }
        Ok(())
    }
}

impl Skipped {
    fn of(skipped: &SkippedPrizes) -> Self {
        Self {
            is_monthly: skipped.rule == RewardRule::Monthly,
            day: skipped.day.map(DayIndex::of),
            first: skipped.first,
            last: skipped.last,
        }
    }

    fn read(self) -> Result<SkippedPrizes, FormatError> {
        Ok(SkippedPrizes {
            rule: if self.is_monthly {
                RewardRule::Monthly
            } else {
                RewardRule::Daily
            },
            day: self.day.map(DayIndex::read).transpose()?,
            first: self.first,
            last: self.last,
        })
    }
}

impl Weeks {
    fn of(week: WeekSummary) -> Self {
        Self {
            goal: week.rule.goal,
            start: week.rule.start.index(),
            checked: week.begun.checked,
            covered: week.begun.covered,
        }
    }

    pub(crate) fn read(self) -> Result<WeekSummary, FormatError> {
        let week = WeekSummary {
            rule: WeekRule {
                goal: self.goal,
                start: Weekday::from_index(self.start).ok_or(FormatError::Damaged)?,
            },
            begun: DayCount {
                checked: self.checked,
                covered: self.covered,
            },
        };
        week.is_plausible()
            .then_some(week)
            .ok_or(FormatError::Damaged)
    }
}

impl Pause {
    fn of(pause: &shared::Pause) -> Self {
        let days = DayRange::of(pause.days);
        match pause.by {
            PausedBy::User => Self::ByUser(days),
            PausedBy::Operator => Self::ByOperator(days),
        }
    }

    fn read(self) -> Result<shared::Pause, FormatError> {
        let (days, by) = match self {
            Self::ByUser(days) => (days, PausedBy::User),
            Self::ByOperator(days) => (days, PausedBy::Operator),
        };
        Ok(shared::Pause {
            days: days.read()?,
            by,
        })
    }
}

impl FurtherMarks {
    fn all_of(history: &History) -> Vec<Self> {
        let mut all = Vec::new();
        for &(month, marks) in history.months() {
            if !marks.frozen_free.union(marks.excuses.all()).is_empty() {
                all.push(Self {
                    month: MonthIndex::of(month),
                    frozen_free: marks.frozen_free.0,
                    rest: marks.excuses.rest.0,
                    paused: marks.excuses.paused.0,
                    off: marks.excuses.off.0,
                });
            }
        }
        all
    }

    fn added_to(history: &History, all: Vec<Self>) -> Result<History, FormatError> {
        let mut months = history.months().to_vec();
        for further in all {
            let month = further.month.read()?;
            let position = months.binary_search_by_key(&month, |(month, _)| *month);
            let (_, marks) = &mut months[position.map_err(|_| FormatError::Damaged)?];
            marks.frozen_free = DaySet(further.frozen_free).intersection(marks.frozen);
            let excuses = Excuses {
                rest: DaySet(further.rest),
                paused: DaySet(further.paused),
                off: DaySet(further.off),
            };
            marks.excuses = excuses.among(DaySet::whole(month));
        }
        Ok(History::new(history.summary(), months))
    }
}
