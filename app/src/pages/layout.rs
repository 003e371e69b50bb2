use daybit_shared::Day;

/// Which kind of page it is. That decides its header, and whether it loads the WebAssembly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The Year tab leads to the year of `in_view`.
    Tab {
        tab: Tab,
        in_view: Day,
    },
    Alone,
    Console,
    Embedded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Calendar,
    Year,
    History,
    Wallet,
    Leaderboard,
    Settings,
}

impl Layout {
    pub(super) fn tab(tab: Tab, in_view: Day) -> Self {
        Self::Tab { tab, in_view }
    }

    pub(super) fn has_island(self) -> bool {
        match self {
            Self::Tab { tab, .. } => tab == Tab::Calendar,
            Self::Embedded => true,
            Self::Alone | Self::Console => false,
        }
    }
}
