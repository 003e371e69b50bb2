use serde::{Deserialize, Serialize};

use super::Growth;
use crate::{Account, Amounts, Rules};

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
