use serde::{Deserialize, Serialize};

use crate::{Day, DayRange, History, Month, Table};

/// A late check-in reaches back a week, so an older week can earn no daily prize.
const DAYS_OF_WEEKS_KEPT: i64 = 21;

/// The highest that a user's counts stood before a correction lowered them. A count earns prizes
/// again only once it passes its peak, so nothing is paid twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Peaks {
    /// The peak of the number of checked days in all.
    pub total: u32,
    /// The peak of the number of checked days in a month, by month. A month whose count never fell
    /// needs no entry.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub months: Table<Month, u32>,
    /// The same for the recent weeks of a weekly track, by each week's first day.
    #[serde(default)]
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub weeks: Table<Day, u32>,
    /// How many laps the user's streaks are below their peak, by the length of a lap. That many
    /// further laps pay nothing.
    #[serde(default)]
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub lost_laps: Table<u32, u32>,
    /// Months that have been full. One that has ended and is still full needs no entry.
    #[serde(default)]
    pub full_months: Vec<Month>,
}

impl Peaks {
    /// Call it before that checked day is taken away.
    pub(crate) fn note(&mut self, day: Day, history: &History, today: Day) {
        self.total = self.of_total(history);
        self.months
            .set(day.month(), self.of_month(day.month(), history));
        if let Some(rule) = history.week_rule() {
            let week = rule.week_of(day);
            self.weeks.set(week.from, self.of_week(week, history));
            self.weeks
                .retain(|first, _| today.days_since(*first) <= DAYS_OF_WEEKS_KEPT);
        }
    }

    pub(crate) fn of_total(&self, history: &History) -> u32 {
        self.total.max(history.totals().total)
    }

    /// The month must be open.
    pub(crate) fn of_month(&self, month: Month, history: &History) -> u32 {
        noted(&self.months, &month).max(history.marks(month).checked.count())
    }

    pub(crate) fn of_week(&self, week: DayRange, history: &History) -> u32 {
        noted(&self.weeks, &week.from).max(history.count_in(week).checked)
    }

    pub(crate) fn lost_laps_of(&self, length: u32) -> u32 {
        noted(&self.lost_laps, &length)
    }

    pub(crate) fn lose_lap(&mut self, length: u32) {
        self.lost_laps
            .set(length, self.lost_laps_of(length).saturating_add(1));
    }

    /// `is_completed` says whether the user has just completed a lap of that length.
    pub(crate) fn regain_laps(&mut self, is_completed: impl Fn(u32) -> bool) {
        let lengths = Vec::from_iter(self.lost_laps.iter().map(|(length, _)| *length));
        for length in lengths.into_iter().filter(|length| is_completed(*length)) {
            self.lost_laps
                .set(length, self.lost_laps_of(length).saturating_sub(1));
        }
        self.lost_laps.retain(|_, lost| *lost > 0);
    }

    pub(crate) fn was_full(&self, month: Month) -> bool {
        // Only a month whose every day was checked used to be full, so its count is all that an
        // earlier release noted.
        self.full_months.contains(&month) || noted(&self.months, &month) == month.length()
    }

    pub(crate) fn note_full(&mut self, month: Month) {
        if !self.full_months.contains(&month) {
            self.full_months.push(month);
        }
    }

    /// Takes the higher of each peak.
    #[cfg(feature = "wire")]
    pub(crate) fn include(&mut self, other: &Self) {
        self.total = self.total.max(other.total);
        raise(&mut self.months, &other.months);
        raise(&mut self.weeks, &other.weeks);
        raise(&mut self.lost_laps, &other.lost_laps);
        for month in &other.full_months {
            self.note_full(*month);
        }
    }
}

fn noted<K: Ord>(counts: &Table<K, u32>, key: &K) -> u32 {
    counts.get(key).copied().unwrap_or(0)
}

#[cfg(feature = "wire")]
fn raise<K: Ord + Copy>(counts: &mut Table<K, u32>, others: &Table<K, u32>) {
    for (key, other) in others.iter() {
        counts.set(*key, noted(counts, key).max(*other));
    }
}
