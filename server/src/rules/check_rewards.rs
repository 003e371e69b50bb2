//! Prizes and boosts that parse, but cannot be used. Each message names the key.

use anyhow::{Result, ensure};
use daybit_shared::{DatedBoost, PointRange, Prize, RewardRules, Table};

use super::limits::{
    HIGHEST_PRIZE_COUNT, MOST_FREEZES_OR_CARDS, MOST_OF_AN_ITEM, MOST_PRIZES_OF_A_RULE,
};
use crate::support::range::within;

const MOST_BOOSTS: usize = 1000;

pub(super) fn rewards(rewards: &RewardRules) -> Result<()> {
    within(
        "rewards.daily's length",
        rewards.daily.len(),
        1..=MOST_PRIZES_OF_A_RULE,
    )?;
    for (key, prizes) in tables_by_days(rewards) {
        within(
            &format!("{key}'s length"),
            prizes.len(),
            0..=MOST_PRIZES_OF_A_RULE,
        )?;
        for (days, _) in prizes.iter() {
            within(&format!("{key}'s keys"), *days, 1..=HIGHEST_PRIZE_COUNT)?;
        }
    }
    for (key, listed) in prizes_by_key(rewards) {
        prize(&key, listed)?;
    }
    Ok(())
}

/// Every prize, with the path of its key.
pub(super) fn prizes_by_key(rewards: &RewardRules) -> Vec<(String, &Prize)> {
    let mut prizes = Vec::new();
    for (index, prize) in rewards.daily.iter().enumerate() {
        prizes.push((format!("rewards.daily[{index}]"), prize));
    }
    for (goal, prize) in rewards.monthly.iter() {
        prizes.push((format!("rewards.monthly.{goal}"), prize));
    }
    for (key, table) in tables_by_days(rewards) {
        prizes.extend(
            table
                .iter()
                .map(|(days, prize)| (format!("{key}.{days}"), prize)),
        );
    }
    prizes
}

fn tables_by_days(rewards: &RewardRules) -> [(&str, &Table<u32, Prize>); 3] {
    [
        ("rewards.milestones", &rewards.milestones),
        ("rewards.every", &rewards.every),
        ("rewards.totals", &rewards.totals),
    ]
}

pub(super) fn prize(key: &str, prize: &Prize) -> Result<()> {
    let PointRange { min, max } = prize.points;
    ensure!(min <= max, "{key}.points: `min` is above `max`");
    within(
        &format!("{key}.freezes"),
        prize.freezes,
        0..=MOST_FREEZES_OR_CARDS,
    )?;
    within(
        &format!("{key}.cards"),
        prize.cards,
        0..=MOST_FREEZES_OR_CARDS,
    )?;
    for (id, count) in prize.items.iter() {
        within(
            &format!("{key}.items.{id}"),
            count,
            1..=MOST_OF_AN_ITEM.into(),
        )?;
    }
    Ok(())
}

pub(super) fn boosts(boosts: &[DatedBoost]) -> Result<()> {
    within("boosts' length", boosts.len(), 0..=MOST_BOOSTS)?;
    for (index, boost) in boosts.iter().enumerate() {
        ensure!(
            boost.from <= boost.to,
            "boosts[{index}]: `from` is after `to`"
        );
    }
    let mut in_order = boosts.to_vec();
    in_order.sort_by_key(|boost| boost.from);
    for [earlier, later] in in_order.array_windows() {
        ensure!(
            earlier.to < later.from,
            "boosts: two include {}",
            later.from
        );
    }
    Ok(())
}
