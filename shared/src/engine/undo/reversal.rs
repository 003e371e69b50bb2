//! The change to the balances that reverses one write.

use super::UndoOptions;
use crate::engine::thaw::refund_for;
use crate::{
    Amounts, Change, Day, Event, EventDetails, ItemCode, Month, PrizeTakenBack, Refusal,
    RewardPart, Table, UndoneDay, UndoneWrite,
};

pub(super) struct Reversal<'e> {
    event: &'e Event,
    amounts: Amounts,
    /// What the write paid and the user no longer holds. Only `force` leaves any.
    not_taken: Amounts,
    codes: Vec<ItemCode>,
    /// The write's own points by month. `None` while points do not expire.
    months: Option<Table<Month, i64>>,
    written_in: Month,
}

impl<'e> Reversal<'e> {
    /// `written_in` is the event's month in the default zone. A freeze that the write refunded is
    /// left out.
    pub(super) fn of(
        event: &'e Event,
        written_in: Month,
        balances: &Amounts,
        options: UndoOptions<'_>,
    ) -> Result<Self, Refusal> {
        let whole = refund_for(event.details.thawed()).plus(&event.amounts.negated());
        let not_taken = balances.plus(&whole).shortfall();
        if !not_taken.is_zero() && !options.force {
            return Err(Refusal::NotEnoughToUndo);
        }
        let amounts = whole.plus(&not_taken);
        if balances.plus(&amounts).is_raised_past_limits_by(&amounts) {
            return Err(Refusal::BalanceTooLarge);
        }
        let points = event.amounts.points;
        Ok(Self {
            event,
            codes: ItemCode::take_for(&amounts.shortfall().items, &mut event.codes.clone()),
            months: options
                .expiry
                .months_of(points, &event.points_by_month, written_in),
            written_in,
            amounts,
            not_taken,
        })
    }

    /// The prizes that it takes back, for the user to earn again.
    pub(super) fn undone_day(&self, day: Day, was_checked: bool) -> UndoneDay {
        let mut prizes = Vec::from_iter(self.parts().iter().map(PrizeTakenBack::from));
        let mut not_taken = self.not_taken.clone();
        for prize in prizes.iter_mut().rev() {
            let difference = prize.amounts.plus(&not_taken.negated());
            prize.amounts = difference.gains();
            not_taken = difference.shortfall();
        }
        prizes.retain(|prize| prize.draw.is_some() || !prize.amounts.is_zero());
        UndoneDay {
            day,
            was_checked,
            prizes,
            codes: self.codes.clone(),
            earned_in: self.earned_in(),
        }
    }

    fn parts(&self) -> Vec<RewardPart> {
        // Release 0.1 listed no parts.
        if self.event.after.is_none() {
            return vec![RewardPart::daily(self.event.amounts.points.max(0))];
        }
        let earnings = self.event.details.earnings();
        earnings.map_or(Vec::new(), |earnings| earnings.parts.clone())
    }

    /// The earliest month that the prizes can belong to, so that no point gets a longer life. A
    /// month's gain can be hidden by the price that was paid out of it.
    fn earned_in(&self) -> Option<Month> {
        let months = self.months.as_ref()?;
        let earned = self.event.amounts.points + i64::from(self.event.details.cost());
        let is_hidden = months.values().filter(|points| **points > 0).sum::<i64>() < earned;
        let earliest = months.iter().find(|(_, points)| is_hidden || **points > 0);
        Some(earliest.map_or(self.written_in, |(month, _)| *month))
    }

    pub(super) fn into_change(self, write: UndoneWrite) -> Change {
        let months = self.months.iter().flat_map(Table::iter);
        Change {
            points_by_month: months
                .map(|(month, points)| (*month, points.saturating_neg()))
                .collect(),
            details: EventDetails::Undone {
                undoes: self.event.id.clone(),
                write,
            },
            amounts: self.amounts,
            codes: self.codes,
        }
    }
}
