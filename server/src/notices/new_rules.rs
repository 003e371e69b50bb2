//! Alarms for users who have not written since the rules changed.

use std::sync::Arc;

use daybit_shared::{Timestamp, wire::UserId};

use super::moment_to_go_by;
use super::schedule::Timetable;
use super::timer::Alarm;
use crate::records::UserRow;
use crate::rules::{Context, TIME_TO_SPREAD};

/// For whatever has fallen due since the change, or is still to. Each counts as set when every
/// server had the change, so that it gives way to that of a later write.
pub(crate) fn alarms_after_change<'r>(
    context: &Arc<Context>,
    rows: &'r [UserRow],
) -> Vec<(&'r UserId, Alarm)> {
    let Some(moment) = moment_to_go_by(context) else {
        return Vec::new();
    };
    let present = context.present();
    let now = Timestamp::from(moment.now);
    // A change that lies ahead was dated by another clock, as before a test clock was set.
    let changed_at = present.book.changed_at.filter(|at| *at <= now);
    let first = changed_at
        .max(context.clock.first_set_to())
        .map_or(now, |first| first.min(now));
    let set_at = first.plus_seconds(TIME_TO_SPREAD.as_secs().cast_signed());

    let mut alarms = Vec::new();
    for row in rows {
        let Ok(record) = row.record() else {
            continue;
        };
        for engine in present.engines(&record) {
            let alarm = Timetable {
                engine: &engine,
                moment,
            }
            .alarm_from(first);
            let alarm = alarm.filter(|alarm| alarm.due_at.is_some());
            alarms.extend(alarm.map(|alarm| (&row.user, Alarm { set_at, ..alarm })));
        }
    }
    alarms
}
