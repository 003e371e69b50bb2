//! What undos have taken back, and the user can earn again.
//!
//! An undo leaves every count used up, as a correction does, so the rules pay nothing twice. The
//! prizes that it took back wait here instead, and each is given again once, exactly as it was.

use serde::{Deserialize, Serialize};

use crate::{Amounts, Day, DrawId, ItemCode, Month, RewardPart, RewardRule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndoneDay {
    pub day: Day,
    /// Whether it was checked, and has not been checked again. The day of a repair never was.
    pub was_checked: bool,
    pub prizes: Vec<PrizeTakenBack>,
    /// The codes of the prizes' items. They are secrets, so the calendar's snapshot leaves them out.
    #[serde(skip)]
    pub codes: Vec<ItemCode>,
    /// The month that the prizes' points belonged to, if points expired then.
    #[serde(skip)]
    pub earned_in: Option<Month>,
}

/// A [`RewardPart`] in a form that the calendar's snapshot can hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrizeTakenBack {
    pub rule: RewardRule,
    pub days: Option<u32>,
    pub draw: Option<DrawId>,
    pub row: Option<u32>,
    pub amounts: Amounts,
}

impl UndoneDay {
    /// The most that a user keeps in one track.
    pub const MOST_KEPT: usize = 400;

    pub(crate) fn has(&self, rule: RewardRule) -> bool {
        self.prizes.iter().any(|prize| prize.rule == rule)
    }

    /// Whether anything is left to remember.
    pub(crate) fn is_needed(&self) -> bool {
        self.was_checked || !self.prizes.is_empty()
    }

    /// Takes in more that was undone on the same day.
    #[cfg(feature = "wire")]
    pub(crate) fn include(&mut self, other: Self) {
        self.was_checked |= other.was_checked;
        self.prizes.extend(other.prizes);
        self.codes.extend(other.codes);
        self.earned_in = self.earned_in.into_iter().chain(other.earned_in).min();
    }
}

impl From<&RewardPart> for PrizeTakenBack {
    fn from(part: &RewardPart) -> Self {
        Self {
            rule: part.rule,
            days: part.days,
            draw: part.draw.clone(),
            row: part.row,
            amounts: part.amounts(),
        }
    }
}

impl From<PrizeTakenBack> for RewardPart {
    fn from(prize: PrizeTakenBack) -> Self {
        Self {
            draw: prize.draw,
            row: prize.row,
            ..Self::new(prize.rule, prize.days, prize.amounts)
        }
    }
}
