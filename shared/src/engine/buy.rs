//! Spending points in the shop.

use super::RulesEngine;
use crate::{Amounts, EventDetails, Offer, OfferId, Refusal};

impl RulesEngine<'_> {
    /// `agreed` is the price that the user was shown. If the price has changed, even to a lower
    /// one, the purchase is refused.
    pub fn buy(&mut self, id: &OfferId, offer: &Offer, agreed: Option<u32>) -> Result<(), Refusal> {
        let price = offer.price;
        if agreed.is_some_and(|agreed| agreed != price) {
            return Err(Refusal::OfferPriceChanged { price });
        }
        self.may_buy(id, offer)?;
        self.user.account.count_purchase(id, self.today.month());
        let details = EventDetails::Bought {
            offer: id.clone(),
            cost: price,
        };
        let payment = Amounts::points(-i64::from(price));
        self.record(details, offer.gives.least().plus(&payment));
        self.finish_action();
        Ok(())
    }

    /// The user needs room for all that the offer gives, so that they never pay in full for a part.
    pub fn may_buy(&self, id: &OfferId, offer: &Offer) -> Result<(), Refusal> {
        let account = &self.user.account;
        if offer.gives.freezes > 0 && self.rules.has_ended_by(self.today) {
            return Err(Refusal::TrackClosed { day: self.today });
        }
        if self.purchases_left(id, offer) == Some(0) {
            return Err(Refusal::NoPurchasesLeft);
        }
        if i64::from(offer.gives.freezes) > account.room_for_freezes(self.rules)
            || i64::from(offer.gives.cards) > account.room_for_cards()
        {
            return Err(Refusal::NoRoom);
        }
        let points = account.balances.points;
        let price = offer.price;
        if points < i64::from(price) {
            return Err(Refusal::CannotAfford { price, points });
        }
        Ok(())
    }

    /// How often the offer can still be bought this month. `None` if it has no limit.
    pub fn purchases_left(&self, id: &OfferId, offer: &Offer) -> Option<u32> {
        let count = self.user.account.purchases.get(id);
        let used = count.map_or(0, |count| count.used_in(self.today.month()));
        Some(offer.per_month?.saturating_sub(used))
    }
}
