use serde::{Deserialize, Serialize};

use crate::{Prize, Prizes};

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

impl PointRules {
    /// The ladder's points for the check-in that makes the streak `streak` long.
    ///
    /// ```
    /// # use daybit_shared::PointRules;
    /// let mut rules = PointRules { daily: vec![1, 2, 3], ..PointRules::default() };
    /// assert_eq!([1, 3, 4].map(|streak| rules.daily_for(streak)), [1, 3, 3]);
    /// rules.cycle = true;
    /// assert_eq!([1, 3, 4].map(|streak| rules.daily_for(streak)), [1, 3, 1]);
    /// ```
    pub fn daily_for(&self, streak: u32) -> i64 {
        if self.daily.is_empty() {
            return 0;
        }
        let days_before = streak.saturating_sub(1) as usize;
        let rung = if self.cycle {
            days_before % self.daily.len()
        } else {
            days_before.min(self.daily.len() - 1)
        };
        i64::from(self.daily[rung])
    }
}
