//! Which boosts apply, and an operator's setting of the user's own.

use super::RulesEngine;
use crate::rules::Multiplier;
use crate::{Amounts, Day, EventDetails, Percent, UserBoost, WallClock};

impl RulesEngine<'_> {
    /// The user's own boost, unless it has run out.
    pub fn boost(&self) -> Option<UserBoost> {
        self.boost
    }

    /// Replaces the user's boost. 100 percent removes it.
    pub fn set_boost(&mut self, boost: UserBoost, clock: &dyn WallClock) {
        let details = EventDetails::BoostSet { boost };
        let boost = (boost.percent != Percent::WHOLE).then_some(boost);
        if self.user.account.settings.boost != boost {
            self.user.account.settings.boost = boost;
            self.boost = boost.filter(|boost| boost.is_on(clock));
            self.record(details, Amounts::default());
            self.finish_action();
        }
    }

    /// The boosts that multiply this day's points.
    pub(super) fn multiplier(&self, day: Day) -> Multiplier {
        let mut boosts = self.rules.boosts.iter();
        let of_day = boosts.find(|boost| (boost.from..=boost.to).contains(&day));
        Multiplier {
            of_day: of_day.map_or(Percent::WHOLE, |boost| boost.percent),
            of_user: self.boost.map_or(Percent::WHOLE, |boost| boost.percent),
        }
    }
}
