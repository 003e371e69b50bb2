use serde::{Deserialize, Serialize};

use crate::Items;

/// Balances, or a change to them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts {
    pub points: i64,
    pub freezes: i64,
    pub cards: i64,
    pub items: Items,
}

impl Amounts {
    /// The most points, or of one item, that an adjustment may leave. It is exact in JavaScript.
    const MOST_POINTS: i64 = 1_000_000_000_000_000;
    /// Low enough that settling a long absence stays quick.
    const MOST_FREEZES: i64 = 10_000;
    pub(crate) const MOST_CARDS: i64 = 1_000_000;

    pub fn points(points: i64) -> Self {
        Self {
            points,
            ..Self::default()
        }
    }

    pub fn freezes(freezes: i64) -> Self {
        Self {
            freezes,
            ..Self::default()
        }
    }

    pub fn cards(cards: i64) -> Self {
        Self {
            cards,
            ..Self::default()
        }
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    pub fn add(&mut self, other: &Self) {
        self.points = self.points.saturating_add(other.points);
        self.freezes = self.freezes.saturating_add(other.freezes);
        self.cards = self.cards.saturating_add(other.cards);
        self.items.add(&other.items);
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = self.clone();
        sum.add(other);
        sum
    }

    pub fn negated(&self) -> Self {
        self.map(i64::saturating_neg)
    }

    /// The amounts that are above 0.
    pub fn gains(&self) -> Self {
        self.map(|amount| amount.max(0))
    }

    /// What would raise the amounts that are below 0 to 0.
    pub fn shortfall(&self) -> Self {
        self.map(|amount| amount.min(0).saturating_neg())
    }

    pub fn has_negative(&self) -> bool {
        !self.shortfall().is_zero()
    }

    /// Whether `change`, which led to these balances, has added to one that is over its limit.
    /// Rewards can carry a balance past its limit, and that must not block other changes.
    pub(crate) fn is_raised_past_limits_by(&self, change: &Self) -> bool {
        let if_raised = |balance, change: i64| if change > 0 { balance } else { 0 };
        let items = self.items.iter();
        let items = items.map(|(id, count)| (id.clone(), if_raised(count, change.items.count(id))));
        let raised = Self {
            points: if_raised(self.points, change.points),
            freezes: if_raised(self.freezes, change.freezes),
            cards: if_raised(self.cards, change.cards),
            items: items.collect(),
        };
        !raised.is_within_limits()
    }

    fn is_within_limits(&self) -> bool {
        self.points <= Self::MOST_POINTS
            && self.freezes <= Self::MOST_FREEZES
            && self.cards <= Self::MOST_CARDS
            && self
                .items
                .iter()
                .all(|(_, count)| count <= Self::MOST_POINTS)
    }

    /// Whether daybit could have stored this. Rewards can carry a balance a little past the limits.
    pub fn is_plausible(&self) -> bool {
        self.map(|amount| amount.saturating_abs() / 2)
            .is_within_limits()
    }

    fn map(&self, change: fn(i64) -> i64) -> Self {
        Self {
            points: change(self.points),
            freezes: change(self.freezes),
            cards: change(self.cards),
            items: self.items.map(change),
        }
    }
}
