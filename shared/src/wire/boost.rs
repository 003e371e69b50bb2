use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Percent, Timestamp, UserBoost};

/// A boost multiplies the points that one user earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    /// The multiplier, in percent. 200 doubles the points, and 100 removes the boost.
    #[schema(value_type = u32, minimum = 100, maximum = 1000)]
    pub percent: Percent,
    /// When the boost ends. Without this, it lasts until it is changed.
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
