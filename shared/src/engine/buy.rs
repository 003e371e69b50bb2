//! Spending points in the shop.

use super::RulesEngine;
use super::rewards::RewardContext;
use crate::rules::Award;
use crate::{Amounts, Dispenser, EventDetails, Offer, OfferId, Refusal, Reward, RewardRule};

impl RulesEngine<'_> {
    /// `agreed` is the price that the user was shown. If the price has changed, even to a lower
    /// one, the purchase is refused.
    pub fn buy(
        &mut self,
        id: &OfferId,
        offer: &Offer,
        agreed: Option<u32>,
        dispenser: &dyn Dispenser,
    ) -> Result<Reward, Refusal> {
        let price = offer.price;
        if agreed.is_some_and(|agreed| agreed != price) {
            return Err(Refusal::OfferPriceChanged { price });
        }
        self.may_buy(id, offer, dispenser)?;
        self.user.account.count_purchase(id, self.today.month());
        let context = RewardContext {
            day: self.today,
            rules: self.rules,
            dispenser,
            thawed: &[],
        };
        let award = Award::unlisted(RewardRule::Shop, offer.gives.clone());
        let reward = self.pay(vec![award], context);
        let details = EventDetails::Bought {
            offer: id.clone(),
            cost: price,
            drawn: reward.draws().next().cloned(),
        };
        let payment = Amounts::points(-i64::from(price));
        self.record_reward(details, &reward, &payment);
        self.finish_action();
        Ok(reward)
    }

    /// There must be stock and room for all that the offer gives, so that the user never pays in
    /// full for a part.
    pub fn may_buy(
        &self,
        id: &OfferId,
        offer: &Offer,
        dispenser: &dyn Dispenser,
    ) -> Result<(), Refusal> {
        let account = &self.user.account;
        let day = self.today;
        if !offer.is_open_on(day) {
            return Err(Refusal::OfferClosed { day });
        }
        if offer.gives.freezes > 0 && self.rules.has_ended_by(day) {
            return Err(Refusal::TrackClosed { day });
        }
        if self.purchases_left_ever(id, offer) == Some(0) {
            return Err(Refusal::NoPurchasesLeftEver);
        }
        if self.purchases_left(id, offer) == Some(0) {
            return Err(Refusal::NoPurchasesLeft);
        }
        if !dispenser.has_stock_for(&offer.gives, &self.items_given()) {
            return Err(Refusal::SoldOut);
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

    /// How often the offer can still be bought this month. `None` if it has no `per_month`.
    pub fn purchases_left(&self, id: &OfferId, offer: &Offer) -> Option<u32> {
        let count = self.user.account.purchases.get(id);
        let used = count.map_or(0, |count| count.used_in(self.today.month()));
        Some(offer.per_month?.saturating_sub(used))
    }

    /// How often the offer can still be bought at all. `None` if it has no `per_user`.
    pub fn purchases_left_ever(&self, id: &OfferId, offer: &Offer) -> Option<u32> {
        let used = self.user.account.purchases_ever.get(id).copied();
        Some(offer.per_user?.saturating_sub(used.unwrap_or(0)))
    }
}
