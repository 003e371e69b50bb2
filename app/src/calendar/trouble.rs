//! What has gone wrong, and is still worth saying. Each `code` is a problem's.

use daybit_shared::Month;

use super::click::Click;

/// A click that the server has not confirmed, and is no longer on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Failure {
    /// `None` if a plain form sent it, or it was about a pause.
    pub(super) click: Option<Click>,
    pub(super) code: String,
    /// Until a later answer tells.
    pub(super) may_be_saved: bool,
    /// Its message has been closed.
    pub(super) is_dismissed: bool,
}

impl Failure {
    pub(super) fn of_form(code: String) -> Self {
        Self {
            click: None,
            may_be_saved: got_no_verdict(&code),
            code,
            is_dismissed: false,
        }
    }

    /// The click, unless it was refused for good.
    pub(super) fn retry(&self) -> Option<Click> {
        let may_pass = matches!(
            self.code.as_str(),
            "offline" | "unreachable" | "store_unavailable" | "rate_limited" | "unauthorized"
        );
        self.click.filter(|_| may_pass)
    }
}

pub(super) fn got_no_verdict(code: &str) -> bool {
    matches!(code, "unreachable" | "store_unavailable")
}

/// Why the page cannot be brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Outage {
    pub(super) code: String,
    /// Reads go on failing, and must not bring back a message that was closed.
    pub(super) is_dismissed: bool,
}

/// An archived month that could not be fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FailedMonth {
    pub(super) month: Month,
    pub(super) code: String,
}
