//! Reminders and lost streaks: the events that time alone causes.
//!
//! Each write sets an *alarm* in SQL, for when its user may next have a notice. So the work grows
//! with the alarms that ring, and not with the users who are stored.

mod alarm;
mod deletion;
mod new_rules;
mod ringer;
mod rows;
mod sweeper;
mod timetable;

use daybit_shared::wire::NoticeBacklog;

pub(crate) use self::alarm::Alarm;
pub(crate) use self::deletion::erase_notices;
pub(crate) use self::new_rules::alarms_after_change;
pub(crate) use self::ringer::{DueFreezes, FreezeWriter, Ringer};
pub(crate) use self::rows::{advance_alarms, store_alarms};
pub(crate) use self::sweeper::Sweeper;
pub(crate) use self::timetable::alarms_after_write;

use self::rows::count_due_alarms;
use crate::db::Sql;
use crate::rules::Context;
use crate::support::store_error::StoreResult;
use crate::zones::Moment;

/// `None` if no track has ever had notices, or if the clock cannot be trusted yet.
fn moment_to_go_by(context: &Context) -> Option<Moment> {
    let may_be_due = context.book().notice_changes > 0;
    context.clock.trusted_moment().filter(|_| may_be_due)
}

/// `None` if no alarm is due.
pub(crate) async fn notice_backlog(
    sql: &Sql,
    context: &Context,
) -> StoreResult<Option<NoticeBacklog>> {
    match moment_to_go_by(context) {
        Some(moment) => count_due_alarms(sql, moment.now.into()).await,
        None => Ok(None),
    }
}
