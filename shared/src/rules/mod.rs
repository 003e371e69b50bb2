//! What an installation chooses, and the rewards that follow from it.

mod reward;

pub(crate) use reward::Growth;
pub use reward::{NextReward, Reward};

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{DayStart, LocalClock};

/// The part of the configuration that decides outcomes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Rules {
    pub zone: String,
    pub day_start: DayStart,
    pub user_zones: bool,
    pub zone_changes_per_month: u32,
    pub self_check_in: bool,
    pub make_up: MakeUpRules,
    pub points: PointRules,
    pub freezes: FreezeRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MakeUpRules {
    pub window_days: u32,
    pub per_month: u32,
    pub cost: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PointRules {
    pub daily: Vec<u32>,
    pub cycle: bool,
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub milestones: Prizes,
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, u32>))]
    pub every: Prizes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FreezeRules {
    pub earn_every: u32,
    pub max_held: u32,
}

/// Points for a streak of so many days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prize {
    pub days: u32,
    pub points: u32,
}

/// Fewest days first. Written as a table; a `BTreeMap` would weigh on the browser bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prizes(pub Vec<Prize>);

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
            points: PointRules::default(),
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
        }
    }
}

impl Default for PointRules {
    fn default() -> Self {
        let milestones = Prizes(vec![
            Prize {
                days: 7,
                points: 50,
            },
            Prize {
                days: 30,
                points: 300,
            },
            Prize {
                days: 100,
                points: 1000,
            },
            Prize {
                days: 365,
                points: 5000,
            },
        ]);
        Self {
            daily: vec![10],
            cycle: false,
            milestones,
            every: Prizes::default(),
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

impl Serialize for Prizes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|prize| (prize.days, prize.points)))
    }
}

impl<'de> Deserialize<'de> for Prizes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Table;

        impl<'de> Visitor<'de> for Table {
            type Value = Prizes;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of days and points, like { 7 = 50 }")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut table: M) -> Result<Prizes, M::Error> {
                let mut prizes: Vec<Prize> = Vec::new();
                while let Some((days, points)) = table.next_entry()? {
                    let prize = Prize { days, points };
                    prizes.insert(prizes.partition_point(|other| *other < prize), prize);
                }
                Ok(Prizes(prizes))
            }
        }

        from.deserialize_map(Table)
    }
}
