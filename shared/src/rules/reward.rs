use serde::{Deserialize, Serialize};

use crate::{Account, Amounts, PointRules, Prize, Rules};

/// What a check-in or make-up earned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Reward {
    /// All points earned, before any cost.
    pub points: i64,
    pub milestones: Vec<u32>,
    pub freezes: i64,
}

impl Reward {
    /// What it adds to the balances.
    pub(crate) fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: 0,
        }
    }
}

/// How checking one day changes the runs around it.
pub(crate) struct Growth {
    /// The lengths of the runs that the new one is made from.
    pub(crate) parts: [u32; 2],
}

impl Growth {
    pub(crate) fn length(&self) -> u32 {
        self.parts[0] + self.parts[1] + 1
    }

    fn completes_lap(&self, days: u32) -> bool {
        days > 0 && self.length() / days > self.parts[0] / days + self.parts[1] / days
    }

    /// Everything but the daily points, which only a check-in earns.
    pub(crate) fn bonus(&self, account: &Account, rules: &Rules) -> Reward {
        let mut reward = Reward::default();
        for &Prize { days, points } in &rules.points.milestones.0 {
            if account.best_streak < days && days <= self.length() {
                reward.milestones.push(days);
                reward.points += i64::from(points);
            }
        }
        for &Prize { days, points } in &rules.points.every.0 {
            if self.completes_lap(days) {
                reward.points += i64::from(points);
            }
        }
        let has_room = account.balances.freezes < i64::from(rules.freezes.max_held);
        reward.freezes = i64::from(has_room && self.completes_lap(rules.freezes.earn_every));
        reward
    }
}

impl PointRules {
    /// The ladder's points for the check-in that makes the streak `streak` long.
    ///
    /// ```
    /// # use daybit_shared::PointRules;
    /// let mut rules = PointRules { daily: vec![1, 2, 3], ..PointRules::default() };
    /// assert_eq!([1, 3, 4].map(|streak| rules.daily_for(streak)), [1, 3, 3]);
    /// rules.cycle = true;
    /// assert_eq!([1, 3, 4].map(|streak| rules.daily_for(streak)), [1, 3, 1]);
    /// ```
    pub fn daily_for(&self, streak: u32) -> i64 {
        let Some(last) = self.daily.len().checked_sub(1) else {
            return 0;
        };
        let step = streak.saturating_sub(1) as usize;
        self.daily[if self.cycle {
            step % self.daily.len()
        } else {
            step.min(last)
        }]
        .into()
    }
}

/// The nearest bonus that checking in every day will earn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextReward {
    pub at_streak: u32,
    pub reward: Reward,
}

impl NextReward {
    pub(crate) fn after(current: u32, account: &Account, rules: &Rules) -> Option<Self> {
        let next_lap = |days: u32| {
            current
                .checked_div(days)
                .map(|laps| (laps + 1).saturating_mul(days))
        };
        let milestones = rules
            .points
            .milestones
            .0
            .iter()
            .map(|prize| prize.days)
            .filter(|days| *days > current);
        let laps = rules
            .points
            .every
            .0
            .iter()
            .filter_map(|prize| next_lap(prize.days));
        milestones
            .chain(laps)
            .chain(next_lap(rules.freezes.earn_every))
            .map(|at_streak| Self {
                at_streak,
                reward: Growth {
                    parts: [at_streak - 1, 0],
                }
                .bonus(account, rules),
            })
            .filter(|next| next.reward != Reward::default())
            .min_by_key(|next| next.at_streak)
    }
}
