use crate::{Day, DrawId, ItemId, Items, PointRange, Prize, RewardRule, TrackId};

/// Decides what only the server can know about a prize: its random points, the result of its draw,
/// and whether its items are in stock. Previews use an [`Extreme`].
pub trait Dispenser {
    fn points(&self, roll: Roll, range: PointRange) -> u32;

    /// How many more of the item this user can be given. `None` if there is no limit. `own_codes`
    /// of them need no code from the pool.
    fn left(&self, item: &ItemId, own_codes: i64) -> Option<i64>;

    /// Picks a row that is still in stock once `taken` is gone. `None` in a preview.
    fn draw(&self, id: &DrawId, roll: Roll, taken: &Items) -> Option<DrawnRow<'_>>;

    /// Whether all the prize's items are still in stock once `taken` is gone.
    fn has_stock_for(&self, prize: &Prize, taken: &Items) -> bool {
        prize.items.iter().all(|(item, count)| {
            self.left(item, 0)
                .is_none_or(|left| count + taken.count(item) <= left)
        })
    }
}

pub struct DrawnRow<'a> {
    /// The first row is 0.
    pub index: u32,
    pub gives: &'a Prize,
}

/// A source of random numbers.
pub trait Dice {
    /// A roll for a day must always give the same number, so that nobody can try again. A roll for
    /// a purchase must be new each time.
    fn pick(&self, roll: Roll, range: PointRange) -> u32;
}

/// Identifies one random number for a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub track: TrackId,
    pub day: Day,
    pub rule: RewardRule,
    /// Tells the prizes of one rule apart.
    pub days: Option<u32>,
    pub purpose: RollPurpose,
    /// The user has seen the rolls of a day that was undone. Its new ones also go by how many days
    /// are checked, which this is.
    pub after_undo: Option<u32>,
}

/// What a roll decides about a prize. `draw` counts its draws, since two prizes can be paid as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollPurpose {
    Points,
    Row { draw: u32 },
    PointsOfRow { draw: u32 },
}

/// Always gives one end of a range. It draws nothing, and takes every item to be in stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Most,
}

impl Dice for Extreme {
    fn pick(&self, _: Roll, range: PointRange) -> u32 {
        match self {
            Self::Least => range.min,
            Self::Most => range.max,
        }
    }
}

impl Dispenser for Extreme {
    fn points(&self, roll: Roll, range: PointRange) -> u32 {
        self.pick(roll, range)
    }

    fn left(&self, _: &ItemId, _: i64) -> Option<i64> {
        None
    }

    fn draw(&self, _: &DrawId, _: Roll, _: &Items) -> Option<DrawnRow<'_>> {
        None
    }
}
