//! Carries out one user's plan.

use std::sync::Arc;

use daybit_shared::wire::UserId;

use super::plan::{MonthCounts, Plan};
use super::{Archiver, Pace};
use crate::error::Result;
use crate::store::{Snapshot, Store, sql::ArchiveCopy};
use crate::users::Decision;

pub(super) struct Archiving<'a> {
    pub(super) archiver: &'a Archiver,
    pub(super) user: &'a UserId,
    pub(super) pace: Pace,
    /// What SQL has confirmed already. It is of no use if the user has written since.
    pub(super) copied: Option<&'a ArchiveCopy>,
}

impl Archiving<'_> {
    pub(super) async fn run(&self) -> Result<MonthCounts> {
        let transacted = self
            .archiver
            .users
            .transact_today(self.user, |snapshot| self.decide(snapshot));
        Ok(transacted.await?.answer)
    }

    async fn decide(&self, snapshot: Arc<Snapshot>) -> Result<(Decision, MonthCounts)> {
        let Archiver { sql, users, .. } = self.archiver;
        let Some(moment) = self.archiver.moment(self.pace) else {
            return Ok((Decision::Leave, MonthCounts::default()));
        };
        let plan = Plan::new(
            &snapshot.record,
            users.default_rules(),
            users.horizons(),
            moment,
        );
        if !snapshot.is_stored() || plan.is_empty() {
            return Ok((Decision::Leave, MonthCounts::default()));
        }

        let copy = plan.copy(self.user);
        if self.copied != Some(&copy) && sql.store_archive(vec![copy]).await?.is_empty() {
            return Err(Store::Redis
                .damaged("the ledger has writes that Redis has lost")
                .into());
        }

        let (update, counts) = if plan.forgets() {
            let whole = users
                .reopen(&snapshot.record, plan.settled_history())
                .await?;
            plan.fold_and_forget(self.user, whole)
        } else {
            plan.fold(self.user)
        };
        Ok((update.into(), counts))
    }
}
