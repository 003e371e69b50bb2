use serde::{Deserialize, Serialize};

use super::Growth;
use crate::{Account, Amounts, Prize, Rules};

/// What a check-in or make-up earned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Reward {
    /// All points earned, before any cost.
    pub points: i64,
    pub milestones: Vec<u32>,
    pub freezes: i64,
    /// Which rule paid what. They add up to `points` and `freezes`.
    pub parts: Vec<RewardPart>,
}

/// What one rule paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct RewardPart {
    pub rule: RewardRule,
    /// The length of the milestone or the lap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    pub points: i64,
    pub freezes: i64,
}

/// A rule that pays, by its key in the configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum RewardRule {
    Daily,
    Milestones,
    Every,
    EarnEvery,
}

impl RewardPart {
    pub fn daily(points: i64) -> Self {
        Self {
            rule: RewardRule::Daily,
            days: None,
            points,
            freezes: 0,
        }
    }

    pub(super) fn prize(rule: RewardRule, prize: &Prize) -> Self {
        Self {
            rule,
            days: Some(prize.days),
            points: prize.points.into(),
            freezes: 0,
        }
    }

    pub(super) fn freeze(lap_days: u32) -> Self {
        Self {
            rule: RewardRule::EarnEvery,
            days: Some(lap_days),
            points: 0,
            freezes: 1,
        }
    }
}

impl Reward {
    /// A part that pays nothing is not listed.
    pub(crate) fn add(&mut self, part: RewardPart) {
        if part.points != 0 || part.freezes != 0 {
            self.points += part.points;
            self.freezes += part.freezes;
            self.parts.push(part);
        }
    }

    /// What it adds to the balances.
    pub(crate) fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            ..Amounts::default()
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
