//! What has gone wrong, and is still worth saying. Each `code` is a problem's.

use daybit_shared::Month;

use super::click::Click;

/// A click that the server has not confirmed, and is no longer on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    /// `None` if a plain form sent it, or it was about a pause.
    pub(crate) click: Option<Click>,
    pub(crate) code: String,
    /// Until a later answer tells.
    pub(crate) may_be_saved: bool,
    /// Its message has been closed.
    pub(crate) is_dismissed: bool,
}

impl Failure {
    pub(crate) fn without_click(code: String) -> Self {
        Self {
            click: None,
            may_be_saved: is_outcome_unknown(&code),
            code,
            is_dismissed: false,
        }
    }

    /// The click, unless it was refused for good.
    pub(crate) fn retry(&self) -> Option<Click> {
        let may_pass = matches!(
            self.code.as_str(),
            "offline" | "unreachable" | "store_unavailable" | "rate_limited" | "unauthorized"
        );
        self.click.filter(|_| may_pass)
    }
}

pub(crate) fn is_outcome_unknown(code: &str) -> bool {
    matches!(code, "unreachable" | "store_unavailable")
}

/// Why the page cannot be brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outage {
    pub(crate) code: String,
    /// Reads go on failing, and must not bring back a message that was closed.
    pub(crate) is_dismissed: bool,
}

/// An archived month that could not be fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FailedMonth {
    pub(crate) month: Month,
    pub(crate) code: String,
}
