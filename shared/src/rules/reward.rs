use serde::{Deserialize, Serialize};

use crate::{Amounts, Items};

/// What a check-in or make-up earned.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Reward {
    /// All points earned, before any cost.
    pub points: i64,
    pub milestones: Vec<u32>,
    pub freezes: i64,
    pub cards: i64,
    pub items: Items,
    /// Which rule paid what. They add up to the amounts above.
    pub parts: Vec<RewardPart>,
}

/// What one rule paid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct RewardPart {
    pub rule: RewardRule,
    /// The number that the prize is listed under, such as a milestone's length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    pub points: i64,
    pub freezes: i64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cards: i64,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

/// A rule that pays, by its key in the configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum RewardRule {
    Daily,
    Milestones,
    Every,
    EarnEvery,
    Monthly,
    Totals,
    /// The points that boosts added to the other parts.
    Boosts,
}

impl RewardRule {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Daily => "daily",
            Self::Milestones => "milestones",
            Self::Every => "every",
            Self::EarnEvery => "earn_every",
            Self::Monthly => "monthly",
            Self::Totals => "totals",
            Self::Boosts => "boosts",
        }
    }
}

impl RewardPart {
    pub fn new(rule: RewardRule, days: Option<u32>, amounts: Amounts) -> Self {
        Self {
            rule,
            days,
            points: amounts.points,
            freezes: amounts.freezes,
            cards: amounts.cards,
            items: amounts.items,
        }
    }

    pub fn daily(points: i64) -> Self {
        Self::new(RewardRule::Daily, None, Amounts::points(points))
    }

    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
            items: self.items.clone(),
        }
    }
}

impl Reward {
    /// A part that pays nothing is not listed.
    pub(crate) fn add(&mut self, part: RewardPart) {
        if !part.amounts().is_zero() {
            self.points += part.points;
            self.freezes += part.freezes;
            self.cards += part.cards;
            self.items.add(&part.items);
            self.parts.push(part);
        }
    }

    /// What it adds to the balances.
    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points,
            freezes: self.freezes,
            cards: self.cards,
            items: self.items.clone(),
        }
    }
}
