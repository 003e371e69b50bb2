use serde::{Deserialize, Serialize};

use crate::{Amounts, DrawId, ItemCode, ItemId, Items, Month, Table};

/// All the prizes that one check-in or make-up earned, added up, or all that a purchase gave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct Reward {
    /// All points earned, before any cost.
    pub points: i64,
    /// The streak lengths whose milestones were reached, such as 7.
    pub milestones: Vec<u32>,
    /// The freezes that were earned.
    pub freezes: i64,
    /// The make-up cards that were earned.
    pub cards: i64,
    /// The items that were earned.
    pub items: Items,
    /// What each rule paid. The parts add up to the reward.
    pub parts: Vec<RewardPart>,
    /// The ids of the items that a prize could not give, because they had run out or the user is a
    /// guest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "wire", schema(value_type = Vec<String>))]
    pub sold_out: Vec<ItemId>,
    /// The codes that came with the items.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<ItemCode>,
    /// The points that come again after an undo, by the month that they belong to.
    #[serde(skip)]
    pub points_by_month: Table<Month, i64>,
}

/// What one rule paid, or what the draw of its prize gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
pub struct RewardPart {
    /// The rule that paid.
    pub rule: RewardRule,
    /// The number that the prize is listed under, such as a milestone's length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// The id of the draw, if the part is what a draw gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wire", schema(value_type = Option<String>))]
    pub draw: Option<DrawId>,
    /// The index of the row that was drawn, counting from 0. A dry run draws nothing, and has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    /// The points that it paid.
    pub points: i64,
    /// The freezes that it gave.
    pub freezes: i64,
    /// The make-up cards that it gave.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cards: i64,
    /// The items that it gave.
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

/// A rule that pays, by its key in the configuration. `boosts` stands for the points that boosts
/// added to the other rules' prizes, and `shop` for an offer.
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
    Shop,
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
            Self::Shop => "shop",
        }
    }
}

impl RewardPart {
    pub fn new(rule: RewardRule, days: Option<u32>, amounts: Amounts) -> Self {
        Self {
            rule,
            days,
            draw: None,
            row: None,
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
    /// A part that pays nothing is not listed, unless it is the result of a draw.
    pub(crate) fn add(&mut self, part: RewardPart) {
        if part.draw.is_some() || !part.amounts().is_zero() {
            self.points += part.points;
            self.freezes += part.freezes;
            self.cards += part.cards;
            self.items.add(&part.items);
            self.parts.push(part);
        }
    }

    /// The parts that draws gave.
    pub fn draws(&self) -> impl Iterator<Item = &RewardPart> {
        self.parts.iter().filter(|part| part.draw.is_some())
    }

    /// What one rule paid besides any draw, if it has a single prize.
    pub fn paid_by(&self, rule: RewardRule) -> Amounts {
        let is_wanted = |part: &&RewardPart| part.rule == rule && part.draw.is_none();
        let part = self.parts.iter().find(is_wanted);
        part.map(RewardPart::amounts).unwrap_or_default()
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
