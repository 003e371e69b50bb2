use serde::{Deserialize, Serialize};

use crate::{MonthGoal, Prize, Table};

/// The table `rewards`, which says what earns which prize.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RewardRules {
    /// A ladder of prizes: the nth day earns the nth one.
    pub daily: Vec<Prize>,
    /// Which count of days picks the prize from `daily`.
    pub daily_by: DailyBy,
    /// Whether `daily` starts over after its last prize. If not, that prize repeats.
    pub cycle: bool,
    /// Prizes for a streak's length. A user earns each one once.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Prize>))]
    pub milestones: Table<u32, Prize>,
    /// Prizes for each multiple of a length that a streak reaches.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Prize>))]
    pub every: Table<u32, Prize>,
    /// Prizes for a number of checked days in one month, or for a `full` month.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Prize>))]
    pub monthly: Table<MonthGoal, Prize>,
    /// Prizes for a number of checked days in all.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Prize>))]
    pub totals: Table<u32, Prize>,
}

/// Which count of days picks the daily prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum DailyBy {
    Streak,
    Month,
    Total,
}

impl Default for RewardRules {
    fn default() -> Self {
        let milestones = [(7, 50), (30, 300), (100, 1000), (365, 5000)];
        let milestones = milestones.map(|(days, points)| (days, Prize::points(points)));
        Self {
            daily: vec![Prize::points(10)],
            daily_by: DailyBy::Streak,
            cycle: false,
            milestones: Table::from_iter(milestones),
            every: Table::default(),
            monthly: Table::default(),
            totals: Table::default(),
        }
    }
}

impl RewardRules {
    /// The ladder's prize for the day that brings its count to `count`.
    ///
    /// ```
    /// # use daybit_shared::{Prize, RewardRules};
    /// let daily = [1, 2, 3].map(Prize::points).into();
    /// let mut rules = RewardRules { daily, ..RewardRules::default() };
    /// assert_eq!([1, 3, 4].map(|count| rules.rung(count).points.min), [1, 3, 3]);
    /// rules.cycle = true;
    /// assert_eq!([1, 3, 4].map(|count| rules.rung(count).points.min), [1, 3, 1]);
    /// ```
    pub fn rung(&self, count: u32) -> Prize {
        if self.daily.is_empty() {
            return Prize::default();
        }
        let days_before = count.saturating_sub(1) as usize;
        let rung = if self.cycle {
            days_before % self.daily.len()
        } else {
            days_before.min(self.daily.len() - 1)
        };
        self.daily[rung].clone()
    }

    /// Which step of the ladder that count is at, counting from 1 again each time that it cycles.
    pub fn step_of(&self, count: u32) -> u32 {
        let length = self.daily.len() as u32;
        if self.cycle && length > 1 {
            count.saturating_sub(1) % length + 1
        } else {
            count
        }
    }

    /// Every prize of every rule.
    pub fn prizes(&self) -> impl Iterator<Item = &Prize> {
        let tables = [&self.milestones, &self.every, &self.totals];
        let by_days = tables.into_iter().flat_map(Table::values);
        self.daily
            .iter()
            .chain(by_days)
            .chain(self.monthly.values())
    }
}
