//! Alarms for users who have not written since the rules changed.

use std::sync::Arc;

use daybit_shared::{Timestamp, wire::UserId};

use super::moment_for_notices;
use super::schedule::Schedule;
use super::timer::Timer;
use crate::records::UserRow;
use crate::rules::{Context, TIME_TO_SPREAD};

/// For whatever has fallen due since the change, or is still to. Each counts as set when every
/// server had the change, so that it gives way to that of a later write.
pub(crate) fn timers_after_change<'r>(
    context: &Arc<Context>,
    rows: &'r [UserRow],
) -> Vec<(&'r UserId, Timer)> {
    let Some(moment) = moment_for_notices(context) else {
        return Vec::new();
    };
    let evaluator = context.evaluator();
    let now = Timestamp::from(moment.now);
    // A change that lies ahead was dated by another clock, as before a test clock was set.
    let changed_at = evaluator.book.changed_at.filter(|at| *at <= now);
    let first = changed_at
        .max(context.clock.first_set_to())
        .map_or(now, |first| first.min(now));
    let set_at = first.plus_seconds(TIME_TO_SPREAD.as_secs().cast_signed());

    let mut timers = Vec::new();
    for row in rows {
        let Ok(record) = row.record() else {
            continue;
        };
        for engine in evaluator.engines(&record) {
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
