//! The transaction behind an action that is applied once for each idempotency key.

use std::sync::Arc;

use daybit_shared::{Rules, wire::UserId};

use super::act::{Action, Mode, Taken};
use super::idempotency::KeyedRequest;
use super::{Decision, Opening, UserView, Users};
use crate::actor::Actor;
use crate::error::{Error, Result};
use crate::store::{Snapshot, redis::Step};

pub(crate) struct ActedOnce<'u, R = ()> {
    pub(crate) view: UserView<'u>,
    /// `None` if the key had been used for this request, so that nothing changed.
    pub(crate) report: Option<R>,
}

impl Users {
    pub(super) async fn act_once<'u, R>(
        &'u self,
        user: &UserId,
        rules: &'u Rules,
        request: KeyedRequest<'_>,
        actor: Actor,
        take_turn: impl Fn(Opening<'_>) -> Result<Taken<'u, R>>,
    ) -> Result<ActedOnce<'u, R>> {
        let note = request.note(actor);
        let action = Action {
            note,
            reaches: note.first_month_reached(rules),
            mode: Mode::Store,
        };
        let take_turn = &take_turn;
        let decide = |snapshot: Arc<Snapshot>| async move {
            let incarnation = snapshot.record.incarnation;
            let remembered = request.remembered(incarnation, self.clock.now());
            // The key is read after the snapshot. If it is stored later still, our commit
            // conflicts.
            let earlier = self.earlier_request(user, incarnation, request, &remembered.name);
            match earlier.await? {
                Some(earlier) if earlier == remembered.fingerprint => {
                    return Ok((Decision::Leave, None));
                }
                Some(_) => return Err(Error::IdempotencyConflict),
                None => {}
            }
            let (mut decision, decided) =
                self.decide_turn(user, action, take_turn, snapshot).await?;
            if let Decision::Update(update) = &mut decision {
                update.extra_steps.push(Step::Remember(remembered));
            }
            Ok((decision, Some(decided)))
        };
        let transacted = self.transact_today(user, rules, decide).await?;
        let Some(decided) = transacted.answer else {
            // The snapshot may be from before the commit that stored the key.
            let view = self.view_in(user, rules, None).await?;
            return Ok(ActedOnce { view, report: None });
        };
        let acted = decided.into_acted(user, transacted.record);
        Ok(ActedOnce {
            view: acted.view,
            report: Some(acted.report),
        })
    }
}
