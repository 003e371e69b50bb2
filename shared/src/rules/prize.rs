use serde::{Deserialize, Serialize};

use super::short_form::ShortOrFull;
use crate::{Amounts, DrawId, Items, Reward, RewardRule};

/// What a rule gives. A file may write it as just a number of points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(from = "ShortOrFull<u32, FullPrize>")]
pub struct Prize {
    /// The points that it gives.
    pub points: PointRange,
    /// The freezes that it gives.
    pub freezes: u32,
    /// The make-up cards that it gives.
    pub cards: u32,
    // No doc comment: with a description here, openapi-generator writes Java for the default of
    // `rewards.daily` that does not compile.
    pub items: Items,
    /// The id of a draw of the catalog. The prize also gives one of that draw's rows.
    #[cfg_attr(feature = "wire", schema(value_type = Option<String>))]
    pub draw: Option<DrawId>,
}

/// The points in a prize. daybit draws an amount from `min` to `max` at random, and every amount is
/// equally likely. For a fixed amount, the two are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(from = "ShortOrFull<u32, FullRange>")]
pub struct PointRange {
    /// The lowest amount.
    pub min: u32,
    /// The highest amount.
    pub max: u32,
}

impl Prize {
    pub fn points(points: u32) -> Self {
        Self {
            points: PointRange::exactly(points),
            ..Self::default()
        }
    }

    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// With the least points that it can give, and without its draw.
    pub fn least(&self) -> Amounts {
        Amounts {
            points: self.points.min.into(),
            freezes: self.freezes.into(),
            cards: self.cards.into(),
            items: self.items.clone(),
        }
    }

    /// What the reward lacks of this prize of `rule`. That is either the whole prize, or what had no
    /// room. An item that was sold out is not missing, since nothing can bring it back.
    pub(crate) fn missing_from(&self, reward: &Reward, rule: RewardRule) -> Self {
        let paid = reward.paid_by(rule);
        let has_item =
            |(item, count)| paid.items.count(item) == count || reward.sold_out.contains(item);
        let has_draw = self.draw.is_none() || reward.draws().any(|part| part.rule == rule);
        if paid.points < self.points.min.into() || !self.items.iter().all(has_item) || !has_draw {
            return self.clone();
        }
        Self {
            freezes: self.freezes.saturating_sub(paid.freezes as u32),
            cards: self.cards.saturating_sub(paid.cards as u32),
            ..Self::default()
        }
    }

    /// A prize names one draw, so the sum of two that have one keeps the first.
    pub fn add(&mut self, other: &Self) {
        self.points.min = self.points.min.saturating_add(other.points.min);
        self.points.max = self.points.max.saturating_add(other.points.max);
        self.freezes = self.freezes.saturating_add(other.freezes);
        self.cards = self.cards.saturating_add(other.cards);
        self.items.add(&other.items);
        if self.draw.is_none() {
            self.draw.clone_from(&other.draw);
        }
    }
}

impl PointRange {
    pub fn mean(self) -> f64 {
        f64::midpoint(self.min.into(), self.max.into())
    }

    fn exactly(points: u32) -> Self {
        Self {
            min: points,
            max: points,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FullPrize {
    points: PointRange,
    freezes: u32,
    cards: u32,
    items: Items,
    draw: Option<DrawId>,
}

impl From<ShortOrFull<u32, FullPrize>> for Prize {
    fn from(given: ShortOrFull<u32, FullPrize>) -> Self {
        match given {
            ShortOrFull::Short(points) => Self::points(points),
            ShortOrFull::Full(prize) => Self {
                points: prize.points,
                freezes: prize.freezes,
                cards: prize.cards,
                items: prize.items,
                draw: prize.draw,
            },
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FullRange {
    min: u32,
    max: u32,
}

impl From<ShortOrFull<u32, FullRange>> for PointRange {
    fn from(given: ShortOrFull<u32, FullRange>) -> Self {
        match given {
            ShortOrFull::Short(points) => Self::exactly(points),
            ShortOrFull::Full(FullRange { min, max }) => Self { min, max },
        }
    }
}
