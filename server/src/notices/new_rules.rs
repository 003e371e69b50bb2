//! Computes timers for users who have not written since the rules changed.

use std::sync::Arc;

use daybit_shared::{Timestamp, wire::UserId};

use super::moment_for_notices;
use super::schedule::{Schedule, before_move_at};
use super::timer::Timer;
use crate::records::UserRow;
use crate::rules::{Context, TIME_TO_SPREAD};

/// Returns timers for the notices that are due at any time from the change of the rules on. Each
/// timer is dated to when every server had the change, so a timer from a later write wins over it.
pub(crate) fn timers_after_change<'r>(
    context: &Arc<Context>,
    rows: &'r [UserRow],
) -> Vec<(&'r UserId, Timer)> {
    let Some(moment) = moment_for_notices(context) else {
        return Vec::new();
    };
    let snapshot = context.snapshot();
    let now = Timestamp::from(moment.now);
    // Ignore a change that is dated in the future. Another clock dated it, as happens before a test
    // clock is set.
    let changed_at = snapshot.book.changed_at.filter(|at| *at <= now);
    let first = changed_at
        .max(context.clock.first_set_to())
        .map_or(now, |first| first.min(now));
    let set_at = first.plus_seconds(TIME_TO_SPREAD.as_secs().cast_signed());

    let is_new_clock = changed_at.is_some() && changed_at == snapshot.book.clock_changed_at();
    let first = if is_new_clock {
        before_move_at(first)
    } else {
        first
    };
    let mut timers = Vec::new();
    for row in rows {
        let Ok(record) = row.record() else {
            continue;
        };
        for engine in snapshot.engines(&record) {
            let timer = Schedule {
                engine: &engine,
                moment,
            }
            .timer_from(first);
            let timer = timer.filter(|timer| timer.due_at.is_some());
            timers.extend(timer.map(|timer| (&row.user, Timer { set_at, ..timer })));
        }
    }
    timers
}
