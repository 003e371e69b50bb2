use daybit_shared::{Timestamp, TrackId};

/// When a user may next have a notice in one track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    pub(crate) track: TrackId,
    pub(crate) set_at: Timestamp,
    /// `None` if only another write can bring one about.
    pub(crate) due_at: Option<Timestamp>,
}

impl Timer {
    /// The later alarm wins, unless this one was already due when that was set.
    pub(crate) fn follow_with(&mut self, later: Self) {
        let fired = self.due_at.filter(|due_at| *due_at <= later.set_at);
        self.due_at = fired.into_iter().chain(later.due_at).min();
    }
}
