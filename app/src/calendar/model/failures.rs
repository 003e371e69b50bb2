//! Failures that the calendar still has to report. Each `code` comes from an API problem, or from
//! the calendar itself, like `offline`.

use daybit_shared::Month;

use super::click::Click;

/// A click that was refused, or that got no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) click: Click,
    pub(crate) code: String,
    /// The server may have stored the click all the same. A later snapshot tells.
    pub(crate) may_be_saved: bool,
    /// Its message has been closed.
    pub(crate) is_dismissed: bool,
}

impl Failure {
    /// The click to send again, or `None` if that would not help.
    pub(crate) fn retry(&self) -> Option<Click> {
        may_pass(&self.code).then_some(self.click)
    }
}

/// Whether the cause may go away by itself.
pub(crate) fn may_pass(code: &str) -> bool {
    matches!(
        code,
        "offline" | "unreachable" | "store_unavailable" | "rate_limited" | "unauthorized"
    )
}

pub(crate) fn is_outcome_unknown(code: &str) -> bool {
    matches!(code, "unreachable" | "store_unavailable")
}

/// Why the page cannot be brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outage {
    pub(crate) code: String,
    /// Its message has been closed. Further failed reads must not open it again.
    pub(crate) is_dismissed: bool,
}

/// An archived month that could not be fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FailedMonth {
    pub(crate) month: Month,
    pub(crate) code: String,
}
