use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Percent, Timestamp, UserBoost};

/// Multiplies the points that one user earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    /// 200 doubles them. 100 removes the boost.
    #[schema(value_type = u32, minimum = 100, maximum = 1000)]
    pub percent: Percent,
    /// Without it, the boost lasts until it is changed.
    pub until: Option<DateTime<Utc>>,
}

impl From<UserBoost> for Boost {
    fn from(boost: UserBoost) -> Self {
        Self {
            percent: boost.percent,
            until: boost.until.map(Timestamp::to_date_time),
        }
    }
}

impl From<Boost> for UserBoost {
    fn from(boost: Boost) -> Self {
        Self {
            percent: boost.percent,
            until: boost.until.map(Timestamp::from),
        }
    }
}
