use daybit_shared::{Month, Timestamp, TrackId};

use super::RecordCopy;

/// A user's row in the leaderboards, and in the list of all users.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    pub(crate) name: Option<String>,
    pub(crate) hidden_from_boards: bool,
    pub(crate) streak: Expiring,
    /// The days checked in the user's current month.
    pub(crate) month_count: Expiring,
    pub(crate) longest: u32,
    pub(crate) points: i64,
    /// The first month that the archive has yet to take.
    pub(crate) oldest_open: Option<Month>,
    /// The first month in the archive.
    pub(crate) oldest_archived: Option<Month>,
    /// An outbox entry of format 1 has none.
    pub(crate) profile: Option<Profile>,
    /// The other tracks whose values have changed. The boards above are the default track's.
    pub(crate) tracks: Vec<TrackStanding>,
    /// For each track that has changed, and has notices.
    pub(crate) alarms: Vec<Alarm>,
}

/// When a user may next have a notice in one track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alarm {
    pub(crate) track: TrackId,
    pub(crate) set_at: Timestamp,
    /// `None` if only another write can bring one about.
    pub(crate) due_at: Option<Timestamp>,
}

impl Alarm {
    /// The later alarm wins, unless this one was already due when that was set.
    pub(crate) fn follow_with(&mut self, later: Self) {
        let rung = self.due_at.filter(|due_at| *due_at <= later.set_at);
        self.due_at = rung.into_iter().chain(later.due_at).min();
    }
}

/// A user's values on one track's boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TrackStanding {
    pub(crate) track: TrackId,
    pub(crate) streak: Expiring,
    pub(crate) month_count: Expiring,
    pub(crate) longest: u32,
}

/// What SQL knows of a user beyond the boards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub(crate) zone: Option<String>,
    /// When the last day that they checked ends.
    pub(crate) checked_until: Option<Timestamp>,
    pub(crate) record: RecordCopy,
}

/// A figure that drops to 0 at `until`, unless the user writes again first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expiring {
    pub(crate) value: u32,
    pub(crate) until: Timestamp,
}

impl Expiring {
    /// `None` if it is 0 by then.
    pub(crate) fn unless_over(self, now: Timestamp) -> Option<Self> {
        (self.value > 0 && self.until > now).then_some(self)
    }
}
