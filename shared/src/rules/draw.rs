use serde::{Deserialize, Serialize};

use crate::{Bounded, Prize, Title};

/// A lucky draw, which picks one of its rows at random.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// What users see the draw called.
    pub title: Option<Title>,
    /// The rows. At least one must give no item that has `stock` or `codes`.
    pub prizes: Vec<DrawRow>,
}

/// One thing that a draw can give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DrawRow {
    /// The row's chance is its share of the weights of the rows that are in stock.
    pub weight: Bounded<1, 10_000_000>,
    /// What the winner gets. It may be nothing, and it cannot have a `draw`.
    pub gives: Prize,
}

impl Draw {
    /// The weights of this many rows add up to a `u32`.
    pub const MOST_ROWS: usize = 100;

    /// Each row's weight, with 0 for those that `takes_part` leaves out.
    pub(crate) fn weights(&self, takes_part: impl Fn(&Prize) -> bool) -> Vec<u32> {
        let weight_of = |row: &DrawRow| {
            if takes_part(&row.gives) {
                row.weight.get()
            } else {
                0
            }
        };
        self.prizes.iter().map(weight_of).collect()
    }

    /// Each row's chance from 0 to 1, if only the rows that `takes_part` accepts can be drawn.
    ///
    /// ```
    /// # use daybit_shared::{Bounded, Draw, DrawRow, Prize};
    /// let row = |weight, points| DrawRow { weight: Bounded::new(weight), gives: Prize::points(points) };
    /// let draw = Draw { title: None, prizes: vec![row(3, 10), row(1, 50), row(4, 1000)] };
    /// assert_eq!(draw.chances(|_| true), [0.375, 0.125, 0.5]);
    ///
    /// let is_small = |prize: &Prize| prize.points.max < 100;
    /// assert_eq!(draw.chances(is_small), [0.75, 0.25, 0.0]);
    /// assert_eq!(draw.mean_points(is_small), 20.0);
    /// ```
    pub fn chances(&self, takes_part: impl Fn(&Prize) -> bool) -> Vec<f64> {
        let weights = self.weights(takes_part);
        let total = f64::from(weights.iter().sum::<u32>().max(1));
        let chance_of = |weight| f64::from(weight) / total;
        weights.into_iter().map(chance_of).collect()
    }

    /// The points that it gives on average, under the same condition as [`Draw::chances`].
    pub fn mean_points(&self, takes_part: impl Fn(&Prize) -> bool) -> f64 {
        let weights = self.weights(takes_part);
        let total = f64::from(weights.iter().sum::<u32>().max(1));
        let weigh = |(row, weight): (&DrawRow, u32)| row.gives.points.mean() * f64::from(weight);
        self.prizes.iter().zip(weights).map(weigh).sum::<f64>() / total
    }
}
