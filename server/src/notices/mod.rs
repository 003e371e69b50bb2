//! Reminders and lost streaks: the events that time alone causes.
//!
//! Each write sets an *alarm* in SQL, for when its user may next have a notice. So the work grows
//! with the alarms that ring, and not with the users who are stored.

mod new_rules;
mod ringer;
mod sweeper;

pub(crate) use new_rules::alarms_after_change;
pub(crate) use ringer::Ringer;
pub(crate) use sweeper::Sweeper;

use crate::{users::Users, zones::Moment};

/// `None` if no track has ever had notices, or if the clock cannot be trusted yet.
fn moment_to_go_by(users: &Users) -> Option<Moment> {
    let may_be_due = users.book().notice_changes > 0;
    users.context.clock.trusted_moment().filter(|_| may_be_due)
}
