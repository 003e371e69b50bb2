//! The prizes around today, for a reward strip and the month's progress.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::RunExtension;
use super::month_prizes::MonthPrize;
use crate::calendar::DAYS_PER_WEEK;
use crate::engine::RulesEngine;
use crate::user::Tally;
use crate::{DailyBy, Prize, RewardRule, UndoneDay};

pub(super) const STRIP_DAYS: u32 = 7;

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
    /// Whether its prize has been paid in full. It is false for a step that was reached without
    /// that, as by a make-up, or with no room for its freeze.
    pub paid: bool,
    /// The daily prize for this step.
    pub prize: Prize,
    /// What other rules, such as a milestone, will pay on the same day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<Prize>,
}

impl RulesEngine<'_> {
    pub fn upcoming(&self) -> Upcoming {
        let ladder = self.ladder_tally();
        let is_today_counted = self.user.history.is_checked(self.today);
        let today = ladder.count + u32::from(!is_today_counted);
        let month = self.user.month_tally(self.today.month());
        let monthly = self.month_prizes(month);
        Upcoming {
            daily_by: self.rules.rewards.daily_by,
            today,
            strip: self
                .strip_around(today)
                .map(|count| self.rung(count, ladder, &monthly))
                .collect(),
            month_count: month.count,
            monthly,
            boost_percent: self.multiplier(self.today).apply(100) as u32,
        }
    }

    /// The count that picks the daily prize, with today if it is checked.
    pub(super) fn ladder_tally(&self) -> Tally {
        let history = &self.user.history;
        if self.climbs_by_run() && history.is_checked(self.today) {
            let count = history.streak_as_of(self.today);
            return Tally { count, peak: count };
        }
        self.tally_before(self.today)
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

    fn rung(&self, count: u32, ladder: Tally, monthly: &[MonthPrize]) -> Rung {
        let reached = count <= ladder.peak && !self.is_rung_taken_back(count, ladder);
        let bonus = (!reached).then(|| self.bonus_at(count, ladder, monthly));
        Rung {
            count,
            reached,
            paid: reached && !self.is_skipped(RewardRule::Daily, count),
            prize: self.rules.rewards.rung(count),
            bonus: bonus.filter(|bonus| !bonus.is_nothing()),
        }
    }

    /// The rungs just above the count pay again, one for each daily prize that an undo took back.
    fn is_rung_taken_back(&self, count: u32, ladder: Tally) -> bool {
        let is_on_ladder = |undone: &&UndoneDay| {
            undone.has(RewardRule::Daily) && self.shares_count(undone.day, self.today)
        };
        let taken_back = self.user.account.undone.iter().filter(is_on_ladder).count() as u32;
        ladder.count < count && count <= ladder.count + taken_back
    }

    /// What the rules that go by the same count pay at this rung.
    fn bonus_at(&self, count: u32, ladder: Tally, monthly: &[MonthPrize]) -> Prize {
        let rewards = &self.rules.rewards;
        let history = &self.user.history;
        let at_streak = |current, length| {
            RunExtension::prize_ahead(current, length, &self.user.account, self.rules)
        };
        match (rewards.daily_by, history.week_rule()) {
            (DailyBy::Month, _) => {
                let due = monthly
                    .iter()
                    .find(|prize| prize.days == count && !prize.reached);
                due.map(|due| due.prize.clone()).unwrap_or_default()
            }
            (DailyBy::Total, _) => rewards.totals.get(&count).cloned().unwrap_or_default(),
            (DailyBy::Streak, None) => at_streak(ladder.count, count),
            (DailyBy::Streak, Some(rule)) if count == rule.goal => {
                let current = history.current(self.today);
                at_streak(current, current + 1)
            }
            (DailyBy::Streak, Some(_)) => Prize::default(),
        }
    }
}
