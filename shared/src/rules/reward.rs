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
    /// `current` is the length of the streak so far.
    pub(crate) fn after(current: u32, account: &Account, rules: &Rules) -> Option<Self> {
        let mut nearest: Option<Self> = None;
        for at_streak in lengths_with_a_bonus(current, rules) {
            let reward = Growth::extending(at_streak - 1).bonus(account, rules);
            // A milestone may be used up, and there may be no room for a freeze.
            let pays = reward != Reward::default();
            if pays
                && nearest
                    .as_ref()
                    .is_none_or(|next| at_streak < next.at_streak)
            {
                nearest = Some(Self { at_streak, reward });
            }
        }
        nearest
    }
}

/// The milestones beyond `current`, and where each kind of lap next ends.
fn lengths_with_a_bonus(current: u32, rules: &Rules) -> Vec<u32> {
    let mut lengths = Vec::new();
    for milestone in &rules.points.milestones.0 {
        if milestone.days > current {
            lengths.push(milestone.days);
        }
    }
    for lap in &rules.points.every.0 {
        lengths.extend(end_of_lap(current, lap.days));
    }
    lengths.extend(end_of_lap(current, rules.freezes.earn_every));
    lengths
}

/// `None` for a lap of no days, which is how the configuration turns one off.
fn end_of_lap(current: u32, lap_days: u32) -> Option<u32> {
    let laps_done = current.checked_div(lap_days)?;
    Some((laps_done + 1).saturating_mul(lap_days))
}
