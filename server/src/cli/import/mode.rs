/// Whether the server keeps what it is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Mode {
    Store,
    DryRun,
}

impl Mode {
    pub(in crate::cli) fn of_flag(dry_run: bool) -> Self {
        if dry_run { Self::DryRun } else { Self::Store }
    }

    pub(super) fn is_dry_run(self) -> bool {
        self == Self::DryRun
    }

    /// What ends the line of totals.
    pub(in crate::cli) fn remark(self) -> &'static str {
        match self {
            Self::Store => "",
            Self::DryRun => " (dry run: nothing was stored)",
        }
    }
}
