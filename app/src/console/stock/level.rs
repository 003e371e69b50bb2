//! How an item's stock stands.

use daybit_shared::{Item, ItemCounts};

use crate::Language;

/// The most urgent comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    RunOut,
    Low,
    InStock,
    Unlimited,
}

impl Level {
    pub(super) fn of(item: &Item, counts: ItemCounts) -> Self {
        match item.left(counts) {
            None => Self::Unlimited,
            Some(0) => Self::RunOut,
            Some(_) if item.is_low(counts) => Self::Low,
            Some(_) => Self::InStock,
        }
    }

    /// For tests and themes.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::RunOut => "run-out",
            Self::Low => "low",
            Self::InStock => "in-stock",
            Self::Unlimited => "unlimited",
        }
    }

    pub(super) fn label(self, language: Language) -> &'static str {
        match self {
            Self::RunOut => language.pick("Run out", "已发完"),
            Self::Low => language.pick("Low", "库存不足"),
            Self::InStock => language.pick("In stock", "库存充足"),
            Self::Unlimited => language.pick("No limit", "不限量"),
        }
    }
}
