//! The prizes around today, for a reward strip and the month's progress.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::RunExtension;
use crate::calendar::DAYS_PER_WEEK;
use crate::engine::RulesEngine;
use crate::rules::Award;
use crate::user::Tally;
use crate::{DailyBy, Prize, RewardRule};

const STRIP_DAYS: u32 = 7;

/// The prizes that lie ahead of a user, so that you can draw them. The amounts do not include
/// boosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Upcoming {
    /// Which count of days picks the daily prize.
    pub daily_by: DailyBy,
    /// The `count` of today's entry in `strip`, whether or not today is checked yet.
    pub today: u32,
    /// Up to seven steps of the ladder of daily prizes, including today's. daybit's calendar draws
    /// them as a row of tiles.
    pub strip: Vec<Rung>,
    /// How many days of the current month are checked.
    pub month_count: u32,
    /// The prizes for checking a number of days in the current month. The one that needs the fewest
    /// days comes first.
    pub monthly: Vec<MonthPrize>,
    /// The track's boost and the user's own multiplied together, in percent and rounded down. It is
    /// 100 if no boost applies today.
    pub boost_percent: u32,
}

/// One step of the ladder of daily prizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Rung {
    /// The number of days that earns this step. `daily_by` says whether those are days of the
    /// streak, of the month or in all. On a weekly track, `streak` means the checked days of the
    /// week.
    pub count: u32,
    /// Whether the user has already reached this step.
    pub reached: bool,
    /// The daily prize for this step.
    pub prize: Prize,
    /// What other rules, such as a milestone, will pay on the same day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<Prize>,
}

/// A prize for checking a number of days in the current month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct MonthPrize {
    /// How many checked days it needs.
    pub days: u32,
    /// Whether the user has already reached that number this month.
    pub reached: bool,
    /// What it pays.
    pub prize: Prize,
}

impl RulesEngine<'_> {
    pub fn upcoming(&self) -> Upcoming {
        let ladder = self.ladder_tally();
        let is_today_counted = self.user.history.is_checked(self.today);
        let today = ladder.count + u32::from(!is_today_counted);
        let month = self.user.month_tally(self.today.month());
        Upcoming {
            daily_by: self.rules.rewards.daily_by,
            today,
            strip: self
                .strip_around(today)
                .map(|count| self.rung(count, ladder))
                .collect(),
            month_count: month.count,
            monthly: self.month_prizes(month),
            boost_percent: self.multiplier(self.today).apply(100) as u32,
        }
    }

    fn ladder_tally(&self) -> Tally {
        match self.rules.rewards.daily_by {
            DailyBy::Month => self.user.month_tally(self.today.month()),
            DailyBy::Total => self.user.total_tally(),
            DailyBy::Streak => {
                // A new streak earns the daily prizes again from the first.
                let is_checked = self.user.history.is_checked(self.today);
                let count = self.streak_rung_before(self.today) + u32::from(is_checked);
                Tally { count, peak: count }
            }
        }
    }

    /// The counts that the reward strip shows. It shows up to seven at a time, and begins a new
    /// page where the daily prizes start over. It stops where the track ends.
    fn strip_around(&self, count: u32) -> RangeInclusive<u32> {
        let rewards = &self.rules.rewards;
        let ladder_length = rewards.daily.len() as u32;
        let starts_over = rewards.cycle && ladder_length > 1;
        let cycle_length = if starts_over {
            ladder_length
        } else {
            STRIP_DAYS
        };
        let index_in_cycle = count.saturating_sub(1) % cycle_length;
        let first = count - index_in_cycle % STRIP_DAYS;
        let end_of_cycle = count - index_in_cycle + cycle_length - 1;
        let mut last = end_of_cycle.min(first + STRIP_DAYS - 1);
        if rewards.daily_by == DailyBy::Month {
            last = last.min(self.today.month().length());
        }
        if rewards.daily_by == DailyBy::Streak && self.user.history.week_rule().is_some() {
            last = last.min(DAYS_PER_WEEK);
        }
        if let Some(ends) = self.rules.ends {
            let from = self
                .rules
                .starts
                .map_or(self.today, |starts| starts.max(self.today));
            let further_days = ends.days_since(from).max(0) as u32;
            last = last.min(count + further_days);
        }
        first..=last
    }

    fn rung(&self, count: u32, ladder: Tally) -> Rung {
        let reached = count <= ladder.peak;
        let bonus = (!reached).then(|| Award::sum(&self.other_awards_at(count)));
        Rung {
            count,
            reached,
            prize: self.rules.rewards.rung(count),
            bonus: bonus.filter(|bonus| !bonus.is_nothing()),
        }
    }

    fn other_awards_at(&self, count: u32) -> Vec<Award> {
        let rewards = &self.rules.rewards;
        match rewards.daily_by {
            DailyBy::Month => Vec::from_iter(rewards.monthly_award(self.today.month(), count)),
            DailyBy::Total => Vec::from_iter(rewards.total_award(count)),
            DailyBy::Streak => match self.user.history.week_rule() {
                None => self.awards_at_streak(count),
                Some(rule) if count == rule.goal => {
                    self.awards_at_streak(self.user.history.current(self.today) + 1)
                }
                Some(_) => Vec::new(),
            },
        }
    }

    fn awards_at_streak(&self, length: u32) -> Vec<Award> {
        let mut awards = RunExtension::extending(length - 1).awards(&self.user.account, self.rules);
        // A shorter milestone will have been paid on its own day.
        awards.retain(|award| award.rule != RewardRule::Milestones || award.days == Some(length));
        awards
    }

    fn month_prizes(&self, tally: Tally) -> Vec<MonthPrize> {
        if self.rules.rewards.monthly.is_empty() {
            return Vec::new();
        }
        let month = self.today.month();
        let prize_at = |days| {
            let award = self.rules.rewards.monthly_award(month, days)?;
            Some(MonthPrize {
                days,
                reached: days <= tally.peak,
                prize: award.prize,
            })
        };
        (1..=month.length()).filter_map(prize_at).collect()
    }
}
