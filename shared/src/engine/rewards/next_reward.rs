use super::run_extension::{RunExtension, unpaid_laps};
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
        for at_streak in lengths_with_a_prize(current, account, rules) {
            if nearest
                .as_ref()
                .is_some_and(|next| next.at_streak <= at_streak)
            {
                continue;
            }
            let prize = RunExtension::prize_ahead(current, at_streak, account, rules);
            // A milestone may be used up, and there may be no room for a freeze.
            if !prize.is_nothing() {
                nearest = Some(Self { at_streak, prize });
            }
        }
        nearest
    }
}

/// The milestones beyond `current`, and the next length at which each repeating prize is paid.
fn lengths_with_a_prize(current: u32, account: &Account, rules: &Rules) -> Vec<u32> {
    let mut lengths = Vec::new();
    for (&days, _) in rules.rewards.milestones.iter() {
        if days > current {
            lengths.push(days);
        }
    }
    for lap in rules.lap_lengths() {
        let laps_done = (current / lap).saturating_add(unpaid_laps(account, lap));
        lengths.push(laps_done.saturating_add(1).saturating_mul(lap));
    }
    lengths
}
