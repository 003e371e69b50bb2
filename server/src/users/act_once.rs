//! The transaction behind an action that is applied once for each idempotency key.

use std::sync::Arc;

use daybit_shared::{Rules, Turn, wire::UserId};

use super::idempotency::KeyedRequest;
use super::{Decision, Occasion, Update, UserView, Users};
use crate::error::{Error, Result};
use crate::store::Snapshot;
use crate::store::redis::Step;
use crate::zones::Moment;

pub(crate) struct ActedOnce<'u> {
    pub(crate) view: UserView<'u>,
    /// The key had been used for this request, so nothing changed.
    pub(crate) is_repeat: bool,
}

enum Applied<'u> {
    Now {
        turn: Box<Turn<'u>>,
        moment: Moment<'u>,
    },
    Earlier,
}

impl Users {
    pub(super) async fn act_once<'u>(
        &'u self,
        user: &UserId,
        rules: &'u Rules,
        request: KeyedRequest<'_>,
        act: impl Fn(&mut Turn<'u>) -> Result<()>,
    ) -> Result<ActedOnce<'u>> {
        let decide = |snapshot| self.decide_once(user, rules, request, &act, snapshot);
        let transacted = self.transact_today(user, rules, decide).await?;
        let is_repeat = matches!(transacted.answer, Applied::Earlier);
        let view = match transacted.answer {
            Applied::Now { turn, moment } => UserView {
                user: user.clone(),
                turn: *turn,
                moment,
                record: transacted.record,
            },
            // The snapshot may be from before the commit that stored the key.
            Applied::Earlier => self.view_in(user, rules, None).await?,
        };
        Ok(ActedOnce { view, is_repeat })
    }

    async fn decide_once<'u>(
        &'u self,
        user: &UserId,
        rules: &'u Rules,
        request: KeyedRequest<'_>,
        act: impl Fn(&mut Turn<'u>) -> Result<()>,
        snapshot: Arc<Snapshot>,
    ) -> Result<(Decision, Applied<'u>)> {
        let old = &snapshot.record;
        let remembered = request.remembered(old.incarnation);
        // The key is read after the snapshot. If it is stored later still, our commit conflicts.
        let earlier = self.earlier_request(user, old.incarnation, &remembered.name);
        match earlier.await? {
            Some(earlier) if earlier == remembered.fingerprint => {
                return Ok((Decision::Leave, Applied::Earlier));
            }
            Some(_) => return Err(Error::IdempotencyConflict),
            None => {}
        }
        let moment = self.clock.moment();
        let mut turn = self
            .opening(user, old.user.clone(), moment)
            .begin(rules, None);
        act(&mut turn)?;
        let occasion = Occasion {
            user,
            at: moment.now,
            note: request.note(),
            after: &turn,
        };
        let mut update = Update::of_turn(old, &turn, &occasion);
        update.extra_steps.push(Step::Remember(remembered));
        let turn = Box::new(turn);
        Ok((update.into(), Applied::Now { turn, moment }))
    }
}
