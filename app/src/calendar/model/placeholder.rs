//! What a day shows in place of a status, when it has no mark but may not have been missed.

use daybit_shared::BlankReason;

use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    Blank(BlankReason),
    Loading,
    NotLoaded,
}

impl Placeholder {
    /// The style sheet selects on this name.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Blank(blank) => blank.name(),
            Self::Loading => "loading",
            Self::NotLoaded => "not_loaded",
        }
    }

    /// Whether the day may well have been checked.
    pub(crate) fn hides_status(self) -> bool {
        !matches!(
            self,
            Self::Blank(BlankReason::BeforeFirstDay | BlankReason::OutsideDates)
        )
    }

    pub(crate) fn label(self, language: Language) -> &'static str {
        match self {
            Self::Blank(blank) => language.blank(blank),
            Self::Loading => language.pick("Loading", "加载中"),
            Self::NotLoaded => language.pick("Not loaded", "未能加载"),
        }
    }
}
