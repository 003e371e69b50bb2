//! Days that need no check-in from anyone.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Text;
use crate::{Amounts, Day, DaysOff, DaysOffId, TrackId};

/// The days to excuse for every user.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDaysOff {
    /// The first day. It may be up to 28 days ago.
    pub from: Day,
    /// The last day.
    pub to: Day,
    /// The id of one track. If it is left out, the days are off in every track.
    pub track: Option<String>,
    /// Why the days are off. Users see this on their calendars.
    #[schema(value_type = String, min_length = 1, max_length = 200)]
    pub reason: Text<200>,
}

/// A range of days that is excused for every user. It includes both ends.
#[derive(Debug, Serialize, ToSchema)]
pub struct DeclaredDaysOff {
    /// The id with which you can delete these days off.
    pub id: DaysOffId,
    /// The first day off.
    pub from: Day,
    /// The last day off.
    pub to: Day,
    /// The track in which the days are off. It is null if they are off in every track.
    pub track: Option<TrackId>,
    /// Why the days are off. Users see this on their calendars.
    pub reason: String,
    /// When the days off were declared.
    pub declared_at: DateTime<Utc>,
}

impl From<&DaysOff> for DeclaredDaysOff {
    fn from(days_off: &DaysOff) -> Self {
        Self {
            id: days_off.id,
            from: days_off.days.from,
            to: days_off.days.to,
            track: days_off.track,
            reason: days_off.reason.clone(),
            declared_at: days_off.declared_at.to_date_time(),
        }
    }
}

/// All the days off.
#[derive(Debug, Serialize, ToSchema)]
pub struct DaysOffList {
    /// They come in the order in which they were declared.
    pub days_off: Vec<DeclaredDaysOff>,
}

/// What days off would do if they were declared now.
#[derive(Debug, Default)]
pub struct OutageEffect {
    /// Current streaks that would be longer, one for each user and track.
    pub streaks_saved: u64,
    pub freezes_returned: u64,
    /// The prizes that longer streaks and full months would earn.
    pub paid: Amounts,
    /// The figures are of so many users.
    pub users_seen: u64,
    pub users: u64,
}
