//! An operator's changes to the balances.

use daybit_shared::wire::{Adjustment, IdempotencyKey, UserId};
use daybit_shared::{Amounts, Items, Rules};

use super::act::Taken;
use super::act_once::ActedOnce;
use super::idempotency::KeyedRequest;
use super::{Note, Users};
use crate::actor::Actor;
use crate::error::{Result, require};

impl Users {
    pub(crate) async fn adjust(
        &self,
        user: &UserId,
        rules: &'static Rules,
        request: &Adjustment,
        key: &IdempotencyKey,
        actor: Actor,
    ) -> Result<ActedOnce<'_>> {
        Note::by(actor).with_required_reason(&request.reason)?;
        let amounts = Amounts {
            points: request.points.unwrap_or(0),
            freezes: request.freezes.unwrap_or(0),
            cards: request.cards.unwrap_or(0),
            items: request.items.clone().unwrap_or_default(),
        };
        require!(
            !amounts.is_zero(),
            "an adjustment needs `points`, `freezes`, `cards` or `items` other than 0"
        );
        // The wallet is the same in every track, so only freezes take the user into one.
        let written = if amounts.freezes == 0 {
            self.default_rules()
        } else {
            rules
        };
        let keyed = KeyedRequest::Adjustment {
            key,
            track: written.track,
            amounts: &amounts,
            reason: &request.reason,
            source: request.source.as_deref(),
        };
        let acted = self.act_once(user, written, keyed, actor, |opening| {
            let mut turn = opening.begin(written, None);
            self.require_known_items(&amounts.items, &turn.user().account.balances.items)?;
            turn.adjust(amounts.clone())?;
            Ok(Taken { turn, report: () })
        });
        acted.await
    }

    /// An item that has left the catalog can still be taken from those who hold it.
    fn require_known_items(&self, changes: &Items, held: &Items) -> Result<()> {
        for (item, change) in changes.iter() {
            let is_taken_away = change < 0 && held.count(item) > 0;
            require!(
                is_taken_away || self.book().catalog.items.get(item).is_some(),
                "items: the catalog has no `{item}`"
            );
        }
        Ok(())
    }
}
