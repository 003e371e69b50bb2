use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::{Prize, Rules, Table};

/// The part of the configuration that decides outcomes.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Rules)]
pub struct PublishedRules {
    #[serde(flatten)]
    #[schema(inline)]
    rules: Rules,
    points: PointRules,
}

/// Of `rewards`, the points that are sure to be paid for a streak.
#[derive(Debug, Serialize, ToSchema)]
struct PointRules {
    daily: Vec<u32>,
    cycle: bool,
    #[schema(value_type = std::collections::HashMap<String, u32>)]
    milestones: BTreeMap<u32, u32>,
    #[schema(value_type = std::collections::HashMap<String, u32>)]
    every: BTreeMap<u32, u32>,
}

impl PublishedRules {
    pub fn new(rules: Rules) -> Self {
        let rewards = &rules.rewards;
        let points = PointRules {
            daily: rewards.daily.iter().map(|prize| prize.points.min).collect(),
            cycle: rewards.cycle,
            milestones: least_points(&rewards.milestones),
            every: least_points(&rewards.every),
        };
        Self { rules, points }
    }
}

fn least_points(prizes: &Table<u32, Prize>) -> BTreeMap<u32, u32> {
    let prizes = prizes.iter();
    prizes
        .map(|(days, prize)| (*days, prize.points.min))
        .collect()
}
