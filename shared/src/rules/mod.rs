//! What an installation chooses, and the rewards that follow from it.

mod boost;
mod catalog;
mod dice;
mod growth;
mod month_goal;
mod next_reward;
mod prize;
mod reward;
mod reward_rules;
mod spelling;
mod title;
mod win;

pub(crate) use boost::Multiplier;
pub use boost::{DatedBoost, Percent, UserBoost};
pub use catalog::{Catalog, Item, Offer};
pub use dice::{Dice, Extreme, Roll};
pub(crate) use growth::Growth;
pub use month_goal::MonthGoal;
pub use next_reward::NextReward;
pub use prize::{PointRange, Prize};
pub use reward::{Reward, RewardPart, RewardRule};
pub use reward_rules::{DailyBy, RewardRules};
pub use title::Title;
pub(crate) use win::Win;

use serde::{Deserialize, Serialize};

use crate::{DayStart, LocalClock};

/// The part of the configuration that decides outcomes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema), schema(as = RuleKeys))]
pub struct Rules {
    pub zone: String,
    pub day_start: DayStart,
    pub user_zones: bool,
    pub zone_changes_per_month: u32,
    pub self_check_in: bool,
    pub make_up: MakeUpRules,
    #[serde(default)]
    pub rewards: RewardRules,
    #[serde(default)]
    pub boosts: Vec<DatedBoost>,
    pub freezes: FreezeRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MakeUpRules {
    pub window_days: u32,
    pub per_month: u32,
    pub cost: u32,
    /// Whether a day before the user's first checked one can be made up.
    pub before_first: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FreezeRules {
    pub earn_every: u32,
    pub max_held: u32,
}

impl Rules {
    /// The default zone and day start.
    pub fn clock(&self) -> LocalClock<'_> {
        LocalClock {
            zone: &self.zone,
            day_start: self.day_start,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            zone: "UTC".into(),
            day_start: DayStart::default(),
            user_zones: true,
            zone_changes_per_month: 4,
            self_check_in: true,
            make_up: MakeUpRules::default(),
            rewards: RewardRules::default(),
            boosts: Vec::new(),
            freezes: FreezeRules::default(),
        }
    }
}

impl Default for MakeUpRules {
    fn default() -> Self {
        Self {
            window_days: 30,
            per_month: 3,
            cost: 0,
            before_first: true,
        }
    }
}

impl Default for FreezeRules {
    fn default() -> Self {
        Self {
            earn_every: 0,
            max_held: 2,
        }
    }
}
