use daybit_shared::Day;

/// Which links a page has above it, and which of them it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Tab { tab: Tab, today: Day },
    Alone,
    Console,
    Embedded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Calendar,
    Year,
    History,
    Leaderboard,
    Settings,
}

impl Place {
    pub(super) fn tab(tab: Tab, today: Day) -> Self {
        Self::Tab { tab, today }
    }

    pub(super) fn has_island(self) -> bool {
        match self {
            Self::Tab { tab, .. } => tab == Tab::Calendar,
            Self::Embedded => true,
            Self::Alone | Self::Console => false,
        }
    }
}
