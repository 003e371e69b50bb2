//! Buys an offer, and says what it gave.

use daybit_shared::wire::{IdempotencyKey, Purchase, UserId};
use daybit_shared::{Event, Offer, OfferId, Reward};

use super::Users;
use super::view::UserView;
use super::write::{Action, ActionReport, ActionRequest, ActionResult};
use crate::ledger::{RequestKey, RequestMetadata, event_of_key};
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};
use crate::support::store_error::StoreResult;

pub(crate) struct Bought {
    pub(crate) view: UserView,
    pub(crate) reward: Reward,
    /// Whether the idempotency key had bought it before. `reward` is then what that purchase gave.
    pub(crate) is_repeat: bool,
}

impl Users {
    pub(crate) async fn buy(
        &self,
        user: &UserId,
        request: &Purchase,
        key: &IdempotencyKey,
        actor: Actor,
    ) -> Result<Bought> {
        let id = request.offer.parse::<OfferId>();
        let id = id.map_err(|_| Error::UnknownOffer(request.offer.to_string()))?;
        let offer = self.context.book().catalog.shop.get(&id).cloned();
        let track = offer
            .as_ref()
            .map(Offer::track_to_write)
            .unwrap_or_default();
        let metadata = RequestMetadata {
            key: Some(key.to_string()),
            ..RequestMetadata::by(actor)
        };
        let request_key = RequestKey::of_purchase(key, &id);
        let action = Action::Buy {
            id,
            offer: offer.map(Box::new),
            price: request.price,
        };
        let action_request = ActionRequest {
            key: Some(request_key.clone()),
            ..ActionRequest::new(track, action, metadata)
        };
        let ActionResult { view, report, .. } = *self.act(user, action_request).await?;
        let is_repeat = report.is_repeat();
        let reward = match report {
            ActionReport::Bought(reward) => reward,
            _ => self.first_reward(user, &request_key).await?,
        };
        Ok(Bought {
            view,
            reward,
            is_repeat,
        })
    }

    /// The reward is empty if the user has been erased since the repeat was recognised.
    async fn first_reward(&self, user: &UserId, key: &RequestKey) -> StoreResult<Reward> {
        let event = self.sql.read(async |db| event_of_key(db, user, key).await);
        let event = event.await?.map(Event::from);
        let reward = event.and_then(|event| event.purchase_reward());
        Ok(reward.unwrap_or_default())
    }
}
