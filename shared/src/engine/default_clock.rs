//! A change of the default zone or day start. It acts on a user who follows the default as their own
//! change would: today never goes back, and a day that is jumped over is frozen for nothing.
//!
//! Nothing is written when the default changes. Its effect is worked out whenever the user is loaded.

use crate::{Account, Day, DayRange, Rules, Timestamp, WallClock};

/// A user's today just before one change, and just after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClockMove {
    at: Timestamp,
    old_today: Day,
    new_today: Day,
}

impl ClockMove {
    /// The changes that have moved the user's clock since their last write, oldest first.
    pub(super) fn all(account: &Account, rules: &Rules, clock: &dyn WallClock) -> Vec<Self> {
        let settings = &account.settings;
        let settled = account.last_today.earliest_elsewhere().utc_start();
        let mut moves = Vec::<Self>::new();
        let changes = rules.past_clocks.iter().enumerate();
        for (index, past) in changes.skip(account.clock_changes_before as usize) {
            let at = past.changed_at;
            let old = settings.clock_under(past);
            let new = match rules.past_clocks.get(index + 1) {
                Some(next) => settings.clock_under(next),
                None => settings.clock(rules),
            };
            if old != new && at >= settled && clock.has_reached(at) {
                let earliest = Self::earliest_today(&moves);
                let old_today = clock.day_at(at, old).max(earliest);
                let new_today = clock.day_at(at, new).max(old_today);
                moves.push(Self {
                    at,
                    old_today,
                    new_today,
                });
            }
        }
        moves
    }

    /// After these moves, today is never before this day.
    pub(super) fn earliest_today(moves: &[Self]) -> Day {
        moves.last().map_or(Day::FIRST, |last| last.new_today)
    }

    /// The days that ended by the move. `None` if it did not move today forward.
    pub(super) fn skipped(self) -> Option<DayRange> {
        (self.old_today < self.new_today).then(|| DayRange {
            from: self.old_today,
            to: self.new_today.plus(-1),
        })
    }
}

/// What the user's today was at an earlier instant, by the default clock of that time.
pub(super) fn today_at(
    instant: Timestamp,
    account: &Account,
    rules: &Rules,
    moves: &[ClockMove],
    clock: &dyn WallClock,
) -> Day {
    let local = match rules
        .past_clocks
        .iter()
        .find(|past| instant < past.changed_at)
    {
        Some(past) => account.settings.clock_under(past),
        None => account.settings.clock(rules),
    };
    let by_then = moves.partition_point(|earlier| earlier.at <= instant);
    clock
        .day_at(instant, local)
        .max(ClockMove::earliest_today(&moves[..by_then]))
}
