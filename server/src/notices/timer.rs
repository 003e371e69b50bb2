//! The timer that says when to look at a user again.

use daybit_shared::{Timestamp, TrackId};

/// The next time at which a user may have a notice in one track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    pub(crate) track: TrackId,
    pub(crate) set_at: Timestamp,
    /// `None` if no notice can fall due before the user's next write.
    pub(crate) due_at: Option<Timestamp>,
}

impl Timer {
    /// Merges in a timer that was set later. Its due time replaces this one's, unless this one was
    /// already due by then. In that case the earlier of the two stays.
    pub(crate) fn merge(&mut self, later: Self) {
        let already_due = self.due_at.filter(|due_at| *due_at <= later.set_at);
        self.due_at = already_due.into_iter().chain(later.due_at).min();
    }
}
