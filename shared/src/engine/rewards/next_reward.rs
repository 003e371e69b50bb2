use super::run_extension::RunExtension;
use crate::rules::Award;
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
            let prize = Award::sum(&RunExtension::extending(at_streak - 1).awards(account, rules));
            // A milestone may be used up, and there may be no room for a freeze.
            if !prize.is_nothing() {
                nearest = Some(Self { at_streak, prize });
            }
        }
        nearest
    }
}

/// The milestones beyond `current`, and the next length at which each repeating prize is paid.
fn lengths_with_a_prize(current: u32, rules: &Rules) -> Vec<u32> {
    let mut lengths = Vec::new();
    for (&days, _) in rules.rewards.milestones.iter() {
        if days > current {
            lengths.push(days);
        }
    }
    for (&interval, _) in rules.rewards.every.iter() {
        lengths.extend(next_multiple(current, interval));
    }
    lengths.extend(next_multiple(current, rules.freezes.earn_every));
    lengths
}

/// `None` for an interval of 0, which is how the configuration turns a prize off.
fn next_multiple(current: u32, interval: u32) -> Option<u32> {
    let multiples = current.checked_div(interval)?;
    Some((multiples + 1).saturating_mul(interval))
}
