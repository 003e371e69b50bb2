/// Whether the server keeps what it is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Store,
    DryRun,
}

impl Mode {
    pub(super) fn is_dry_run(self) -> bool {
        self == Self::DryRun
    }

    /// What ends the line of totals.
    pub(super) fn remark(self) -> &'static str {
        match self {
            Self::Store => "",
            Self::DryRun => " (dry run: nothing was stored)",
        }
    }
}
