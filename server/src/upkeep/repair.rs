//! `daybit verify --repair`: mends each user who differs, from the store that is whole.

use std::sync::Arc;

use daybit_shared::wire::{Difference, RepairReport, UserId};

use super::Verifier;
use super::verify::{Check, FailedCheck, Subject, describe_entry};
use crate::error::Result;
use crate::ledger::Drain;
use crate::recovery::{Adopter, Mender};
use crate::store::redis::UserKeyKind;
use crate::store::sql::Sql;
use crate::users::Users;

pub(crate) struct Repairer {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) verifier: Arc<Verifier>,
    pub(crate) mender: Arc<Mender>,
    pub(crate) adopter: Arc<Adopter>,
}

/// They are tried in this order, until the user no longer differs.
#[derive(Clone, Copy)]
enum Remedy {
    FromSql,
    ClearFutureDays,
    DeleteStrayMonth,
    FromRedis,
}

const REMEDIES: [Remedy; 4] = [
    Remedy::FromSql,
    Remedy::ClearFutureDays,
    Remedy::DeleteStrayMonth,
    Remedy::FromRedis,
];

impl Repairer {
    /// Takes the cursors of [`Verifier::page`].
    pub(crate) async fn page(&self, cursor: Option<&str>) -> Result<RepairReport> {
        let page = self.verifier.findings(cursor).await?;
        let mut report = RepairReport {
            users: page.users,
            mended: Vec::new(),
            differences: Vec::new(),
            next: page.next,
        };
        for FailedCheck { check, detail } in page.failed {
            let user = check.owner.clone();
            match self.repair(&check).await? {
                None => report.mended.push(Difference { user, detail }),
                Some(detail) => report.differences.push(Difference { user, detail }),
            }
        }
        // By now every user whom those entries were about has been mended, or named.
        if report.next.is_none() {
            for entry in self.verifier.set_aside_entries().await? {
                self.sql.discard_set_aside_entry(&entry).await?;
                report.mended.push(describe_entry(&entry));
            }
        }
        Ok(report)
    }

    /// What still differs afterwards, if anything does.
    async fn repair(&self, check: &Check) -> Result<Option<String>> {
        let Ok(user) = check.owner.parse() else {
            return Ok(self.verifier.lasting_finding(check).await?);
        };
        let mut finding = None;
        for remedy in REMEDIES {
            match self.apply(remedy, &user, check.subject).await {
                // The store that this remedy takes from is not the whole one.
                Err(error) if error.is_unreadable_data() => {}
                applied => applied?,
            }
            self.drain.flush_user(&user).await?;
            finding = self.verifier.lasting_finding(check).await?;
            if finding.is_none() {
                break;
            }
        }
        Ok(finding)
    }

    async fn apply(&self, remedy: Remedy, user: &UserId, subject: Subject) -> Result<()> {
        match (remedy, subject) {
            (Remedy::FromSql, _) => self.mender.rewrite(user).await,
            (Remedy::ClearFutureDays, _) => self.users.clear_future_days(user).await,
            (Remedy::DeleteStrayMonth, Subject::Key(UserKeyKind::Month(month))) => {
                self.mender.delete_stray_month(user, month).await
            }
            (Remedy::DeleteStrayMonth, _) => Ok(()),
            (Remedy::FromRedis, _) => self.adopter.adopt(user).await,
        }
    }
}
