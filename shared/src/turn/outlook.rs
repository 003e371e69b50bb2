//! How long a streak lasts if the user does nothing more.

use super::Turn;
use crate::{Day, DaySet};

impl Turn<'_> {
    /// The last day on which the current streak is alive.
    pub fn alive_through(&self) -> Day {
        let first_closed_day = self.rules.ends.map_or(Day::LAST, |ends| ends.plus(1));
        let mut freezes = self.user.account.balances.freezes;
        for month in self.today.month().through(Day::LAST.month()) {
            let ahead = DaySet::whole(month).without(DaySet::before(self.today, month));
            let needed = ahead.without(self.marks(month).covered());
            let first_day = month.first_day();
            for day in needed.offsets().map(|offset| first_day.plus(offset.into())) {
                if freezes <= 0 || day >= first_closed_day {
                    return day;
                }
                freezes -= 1;
            }
        }
        Day::LAST
    }
}
