//! Prizes and boosts that parse, but cannot be used. Each message names the key.

use anyhow::{Result, ensure};
use daybit_shared::{Catalog, DatedBoost, PointRange, Prize, RewardRules, Table};

use crate::support::range::within;

const MOST_PRIZES_OF_A_RULE: usize = 1000;
const MOST_BOOSTS: usize = 1000;

pub(super) fn rewards(rewards: &RewardRules, catalog: &Catalog) -> Result<()> {
    let ladder = &rewards.daily;
    within(
        "rewards.daily's length",
        ladder.len(),
        1..=MOST_PRIZES_OF_A_RULE,
    )?;
    for (index, daily) in ladder.iter().enumerate() {
        prize(&format!("rewards.daily[{index}]"), daily, catalog)?;
    }
    for (goal, monthly) in rewards.monthly.iter() {
        prize(&format!("rewards.monthly.{goal}"), monthly, catalog)?;
    }
    by_days("rewards.milestones", &rewards.milestones, catalog)?;
    by_days("rewards.every", &rewards.every, catalog)?;
    by_days("rewards.totals", &rewards.totals, catalog)
}

fn by_days(key: &str, prizes: &Table<u32, Prize>, catalog: &Catalog) -> Result<()> {
    within(
        &format!("{key}'s length"),
        prizes.len(),
        0..=MOST_PRIZES_OF_A_RULE,
    )?;
    for (days, listed) in prizes.iter() {
        within(&format!("{key}'s keys"), *days, 1..=100_000)?;
        prize(&format!("{key}.{days}"), listed, catalog)?;
    }
    Ok(())
}

pub(super) fn prize(key: &str, prize: &Prize, catalog: &Catalog) -> Result<()> {
    let PointRange { min, max } = prize.points;
    ensure!(min <= max, "{key}.points: `min` is above `max`");
    within(&format!("{key}.freezes"), prize.freezes, 0..=10_000)?;
    within(&format!("{key}.cards"), prize.cards, 0..=10_000)?;
    for (id, count) in prize.items.iter() {
        ensure!(
            catalog.items.get(id).is_some(),
            "{key}.items.{id}: there is no [items.{id}]"
        );
        within(&format!("{key}.items.{id}"), count, 1..=1_000_000_000)?;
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
