//! Reminders and lost streaks: the events that passing time causes.
//!
//! A user has a [`Timer`] in each track that has notices. It holds the next time at which a notice
//! may be due, and each write sets it again. The [`Scheduler`] fires the timers that are due. So
//! the work grows with the number of due timers, and not with the number of users.

mod cleanup;
mod deletion;
mod new_rules;
mod nudges;
mod rows;
mod schedule;
mod scheduler;
mod timer;

use daybit_shared::wire::NoticeBacklog;

pub(crate) use self::cleanup::NoticeCleanup;
pub(crate) use self::deletion::{drop_old_events, erase_notices};
pub(crate) use self::new_rules::timers_after_change;
pub(crate) use self::nudges::{RecentNudges, erase_nudges, load_recent_nudges, store_nudge};
pub(crate) use self::rows::{advance_timers, store_timers};
pub(crate) use self::schedule::timers_after_write;
pub(crate) use self::scheduler::{DueFreezes, FreezeWriter, Scheduler};
pub(crate) use self::timer::Timer;

use self::rows::count_due_timers;
use crate::db::Sql;
use crate::rules::Context;
use crate::support::store_error::StoreResult;
use crate::zones::Moment;

/// Returns the current time, or `None` if no track has ever had notices or the clock is not trusted
/// yet.
fn moment_for_notices(context: &Context) -> Option<Moment> {
    let may_be_due = context.book().notice_changes > 0;
    context
        .clock
        .trusted_moment_once_set()
        .filter(|_| may_be_due)
}

/// Returns `None` if no timer is due.
pub(crate) async fn notice_backlog(
    sql: &Sql,
    context: &Context,
) -> StoreResult<Option<NoticeBacklog>> {
    match moment_for_notices(context) {
        Some(moment) => count_due_timers(sql, moment.now.into()).await,
        None => Ok(None),
    }
}
