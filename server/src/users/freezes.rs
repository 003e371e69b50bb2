//! Storing spent freezes when no request does.

use std::sync::Arc;

use daybit_shared::{Day, Rules, wire::UserId};

use super::{Decision, Note, Occasion, Update, Users};
use crate::error::Result;
use crate::store::Snapshot;

impl Users {
    /// Those that are due up to and including a day that has ended.
    pub(crate) async fn store_freezes(
        &self,
        user: &UserId,
        rules: &Rules,
        through: Day,
    ) -> Result<()> {
        let decide = |snapshot: Arc<Snapshot>| async move {
            let old = &snapshot.record;
            let moment = self.clock.moment();
            let opening = self.opening(user, old.user.clone(), moment);
            let after = opening.clone().begin(rules, None);
            // A new zone may have come since the caller looked.
            if after.today() <= through {
                return Ok((Decision::Leave, ()));
            }
            let settled = opening.settle_before(rules, through.plus(1));
            if settled.changes().is_empty() {
                return Ok((Decision::Leave, ()));
            }
            let occasion = Occasion {
                user,
                at: moment.now,
                note: Note::default(),
                after: &after,
            };
            Ok((Update::of_turn(old, &settled, &occasion).into(), ()))
        };
        self.transact_today(user, rules, decide).await?;
        Ok(())
    }
}
