//! A user's first zone, which is the one thing that may move today back.

use super::RulesEngine;
use crate::{Day, WallClock};

impl RulesEngine<'_> {
    /// Whether the user has no zone yet, and may have one.
    pub fn takes_first_zone(&self) -> bool {
        self.rules.user_zones && self.user.account.settings.zone.is_none()
    }

    /// A first zone may move today back, but not past a day that is marked, or in a closed month.
    pub(super) fn first_zone_today(&self, clock: &dyn WallClock) -> Day {
        let history = &self.user.history;
        let earliest = history
            .last_marked_by(self.today)
            .unwrap_or(history.first_open_day());
        let local = self.user.account.settings.clock(self.rules);
        clock.day_in(local).max(earliest)
    }
}
