//! Spending points in the shop.

use daybit_shared::wire::{IdempotencyKey, Purchase, UserId};
use daybit_shared::{Offer, OfferId};

use super::Users;
use super::act::Taken;
use super::act_once::ActedOnce;
use super::idempotency::KeyedRequest;
use crate::actor::Actor;
use crate::error::{Error, Result};

impl Users {
    pub(crate) async fn buy(
        &self,
        user: &UserId,
        request: &Purchase,
        key: &IdempotencyKey,
        actor: Actor,
    ) -> Result<ActedOnce<'_>> {
        let unknown = || Error::UnknownOffer(request.offer.to_string());
        let id: OfferId = request.offer.parse().map_err(|_| unknown())?;
        let keyed = KeyedRequest::Purchase { key, offer: &id };
        let book = self.book();
        let offer = book.catalog.shop.get(&id);
        let rules = book.named(offer.map(Offer::track_to_write).as_deref())?;
        // A repeat is answered before this, so also once its offer has left the shop.
        let acted = self.act_once(user, rules, keyed, actor, |opening| {
            let mut turn = opening.begin(rules, None);
            turn.buy(&id, offer.ok_or_else(unknown)?, request.price)?;
            Ok(Taken { turn, report: () })
        });
        acted.await
    }
}
