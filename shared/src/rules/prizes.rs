use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Points for a streak of so many days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prize {
    pub days: u32,
    pub points: u32,
}

/// Fewest days first. Written as a table; a `BTreeMap` would weigh on the browser bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prizes(pub Vec<Prize>);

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
                    let place = prizes.partition_point(|other| *other < prize);
                    prizes.insert(place, prize);
                }
                Ok(Prizes(prizes))
            }
        }

        from.deserialize_map(Table)
    }
}
