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

pub(crate) use self::alarm::Alarm;
pub(crate) use self::deletion::erase_notices;
pub(crate) use self::new_rules::alarms_after_change;
pub(crate) use self::ringer::Ringer;
pub(crate) use self::rows::{advance_alarms, store_alarms};
pub(crate) use self::sweeper::Sweeper;
pub(crate) use self::timetable::alarms_after_write;

use crate::users::Users;
use crate::zones::Moment;

/// `None` if no track has ever had notices, or if the clock cannot be trusted yet.
fn moment_to_go_by(users: &Users) -> Option<Moment> {
    let may_be_due = users.book().notice_changes > 0;
    users.context.clock.trusted_moment().filter(|_| may_be_due)
}
