//! Events that time brings about, with no request.

mod reminders;
