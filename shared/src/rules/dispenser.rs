use crate::{Day, PointRange, RewardRule, TrackId};

/// Decides a random amount. Only the server's dice know the outcome, so previews use an
/// [`Extreme`].
pub trait Dispenser {
    /// The same roll must always give the same amount, so that nobody can try again.
    fn pick(&self, roll: Roll, range: PointRange) -> u32;
}

/// Identifies one draw of a random amount for a user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub track: TrackId,
    pub day: Day,
    pub rule: RewardRule,
    /// Tells the prizes of one rule apart.
    pub days: Option<u32>,
}

/// Dice that always give one end of the range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Most,
}

impl Dispenser for Extreme {
    fn pick(&self, _: Roll, range: PointRange) -> u32 {
        match self {
            Self::Least => range.min,
            Self::Most => range.max,
        }
    }
}
