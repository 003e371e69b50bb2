use serde::{Deserialize, Serialize};

use crate::RemindAt;

/// What a user has chosen for one track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct TrackPreferences {
    /// The user's own goal. If it is null, the track's goal applies.
    pub goal: Option<u32>,
    /// When to remind the user of this track, or `off`. If it is null, their settings apply.
    pub remind_at: Option<RemindAt>,
}

impl TrackPreferences {
    /// `None` if the user has chosen nothing.
    pub fn unless_default(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}
