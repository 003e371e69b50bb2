//! Changes to the balances, applied once for each idempotency key.

use std::sync::Arc;

use daybit_shared::wire::{Adjustment, IdempotencyKey, UserId};
use daybit_shared::{Amounts, Items, Turn};

use super::idempotency::KeyedRequest;
use super::{Decision, Note, Occasion, Update, UserView, Users};
use crate::error::{Error, Result, require};
use crate::store::Snapshot;
use crate::store::redis::Step;
use crate::zones::Moment;

struct Adjusting<'u, 'a> {
    users: &'u Users,
    user: &'a UserId,
    request: KeyedRequest<'a>,
}

enum Adjusted<'u> {
    Now {
        turn: Box<Turn<'u>>,
        moment: Moment<'u>,
    },
    Earlier,
}

pub(crate) struct AdjustedUser<'u> {
    pub(crate) view: UserView<'u>,
    /// The key had been used for this adjustment, so nothing changed.
    pub(crate) is_repeat: bool,
}

impl Users {
    pub(crate) async fn adjust(
        &self,
        user: &UserId,
        request: &Adjustment,
        key: &IdempotencyKey,
    ) -> Result<AdjustedUser<'_>> {
        Note::with_required_reason(&request.reason)?;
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
        let adjusting = Adjusting {
            users: self,
            user,
            request: KeyedRequest {
                key,
                amounts: &amounts,
                reason: &request.reason,
                source: request.source.as_deref(),
            },
        };
        let transacted = self
            .transact_today(user, |snapshot| adjusting.decide(snapshot))
            .await?;
        let is_repeat = matches!(transacted.answer, Adjusted::Earlier);
        let view = match transacted.answer {
            Adjusted::Now { turn, moment } => UserView {
                user: user.clone(),
                turn: *turn,
                moment,
                record: transacted.record,
            },
            // The snapshot may be from before the commit that stored the key.
            Adjusted::Earlier => self.view(user).await?,
        };
        Ok(AdjustedUser { view, is_repeat })
    }
}

impl<'u> Adjusting<'u, '_> {
    async fn decide(&self, snapshot: Arc<Snapshot>) -> Result<(Decision, Adjusted<'u>)> {
        let old = &snapshot.record;
        let remembered = self.request.remembered(old.incarnation);
        // The key is read after the snapshot. If it is stored later still, our commit conflicts.
        let earlier = self
            .users
            .earlier_request(self.user, old.incarnation, &remembered.name);
        match earlier.await? {
            Some(earlier) if earlier == remembered.fingerprint => {
                return Ok((Decision::Leave, Adjusted::Earlier));
            }
            Some(_) => return Err(Error::IdempotencyConflict),
            None => {}
        }
        let moment = self.users.clock.moment();
        let mut turn = Turn::begin(old.user.clone(), &self.users.rules, &moment, None);
        self.require_known_items(&old.user.account.balances.items)?;
        turn.adjust(self.request.amounts.clone())?;
        let note = Note {
            source: self.request.source,
            reason: Some(self.request.reason),
            key: Some(self.request.key),
        };
        let occasion = Occasion {
            user: self.user,
            at: moment.now,
            note,
            after: &turn,
        };
        let mut update = Update::of_turn(old, &turn, &occasion);
        update.extra_steps.push(Step::Remember(remembered));
        Ok((
            update.into(),
            Adjusted::Now {
                turn: Box::new(turn),
                moment,
            },
        ))
    }

    /// An item that has left the catalog can still be taken from those who hold it.
    fn require_known_items(&self, held: &Items) -> Result<()> {
        for (item, change) in self.request.amounts.items.iter() {
            let is_taken_away = change < 0 && held.count(item) > 0;
            require!(
                is_taken_away || self.users.catalog.items.get(item).is_some(),
                "items: the catalog has no `{item}`"
            );
        }
        Ok(())
    }
}
