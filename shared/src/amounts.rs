use serde::{Deserialize, Serialize};

/// Balances, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Amounts {
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
}

impl Amounts {
    /// The most that an adjustment may leave. Points stay exact in JavaScript, and settling
    /// freezes stays quick.
    pub const MOST: Self = Self {
        points: 1_000_000_000_000_000,
        freezes: 10_000,
        cards: 1_000_000,
    };

    pub fn negated(self) -> Self {
        Self {
            points: self.points.saturating_neg(),
            freezes: self.freezes.saturating_neg(),
            cards: self.cards.saturating_neg(),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            points: self.points.saturating_add(other.points),
            freezes: self.freezes.saturating_add(other.freezes),
            cards: self.cards.saturating_add(other.cards),
        }
    }

    pub(crate) fn has_negative(self) -> bool {
        self.points < 0 || self.freezes < 0 || self.cards < 0
    }

    /// Whether no amount is above its counterpart.
    pub fn fits_in(self, other: Self) -> bool {
        self.points <= other.points && self.freezes <= other.freezes && self.cards <= other.cards
    }
}
