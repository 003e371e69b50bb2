use daybit_shared::Day;

pub(crate) const KEPT_FORM: &str = "kept-form";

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
    /// A page of the console whose form has the id [`KEPT_FORM`]. The language switch sends that
    /// form, so that what was typed survives.
    ConsoleForm,
    Embedded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Calendar,
    Year,
    History,
    Wallet,
    Leaderboard,
    Groups,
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
            Self::Alone | Self::Console | Self::ConsoleForm => false,
        }
    }
}
