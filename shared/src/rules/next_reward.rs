use super::{Growth, Win};
use crate::{Account, Prize, Rules};

/// The nearest prize for the streak's length that checking in every day will earn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextReward {
    pub at_streak: u32,
    pub prize: Prize,
}

impl NextReward {
    /// `current` is the length of the streak so far.
    pub(crate) fn after(current: u32, account: &Account, rules: &Rules) -> Option<Self> {
        let mut nearest: Option<Self> = None;
        for at_streak in lengths_with_a_prize(current, rules) {
            if nearest
                .as_ref()
                .is_some_and(|next| next.at_streak <= at_streak)
            {
                continue;
            }
            let prize = Win::sum(&Growth::extending(at_streak - 1).wins(account, rules));
            // A milestone may be used up, and there may be no room for a freeze.
            if !prize.is_nothing() {
                nearest = Some(Self { at_streak, prize });
            }
        }
        nearest
    }
}

/// The milestones beyond `current`, and where each kind of lap next ends.
fn lengths_with_a_prize(current: u32, rules: &Rules) -> Vec<u32> {
    let mut lengths = Vec::new();
    for (&days, _) in rules.rewards.milestones.iter() {
        if days > current {
            lengths.push(days);
        }
    }
    for (&lap_days, _) in rules.rewards.every.iter() {
        lengths.extend(end_of_lap(current, lap_days));
    }
    lengths.extend(end_of_lap(current, rules.freezes.earn_every));
    lengths
}

/// `None` for a lap of no days, which is how the configuration turns one off.
fn end_of_lap(current: u32, lap_days: u32) -> Option<u32> {
    let laps_done = current.checked_div(lap_days)?;
    Some((laps_done + 1).saturating_mul(lap_days))
}
