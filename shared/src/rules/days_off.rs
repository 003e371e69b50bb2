use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{DayRange, Rules, Timestamp, TrackId};

/// Days that need no check-in from anyone: a holiday ahead, or an outage that is forgiven.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DaysOff {
    pub id: DaysOffId,
    pub days: DayRange,
    /// `None` for every track.
    pub track: Option<TrackId>,
    pub reason: String,
    pub declared_at: Timestamp,
}

/// The id of one declaration of days off. A later declaration has a higher id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct DaysOffId(pub u64);

impl fmt::Display for DaysOffId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl DaysOff {
    pub fn applies_to(&self, track: TrackId) -> bool {
        self.track.is_none_or(|only| only == track)
    }
}

impl Rules {
    /// This track's days off that were declared after `seen`, oldest first.
    pub fn days_off_after(&self, seen: Option<DaysOffId>) -> impl Iterator<Item = &DaysOff> {
        let first = self.days_off.partition_point(|days| Some(days.id) <= seen);
        let later = self.days_off[first..].iter();
        later.filter(|days| days.applies_to(self.track))
    }
}
