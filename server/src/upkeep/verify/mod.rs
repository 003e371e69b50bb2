//! Compares the copies of each fact: month bitmaps, day bitmaps, summary, archive and ledger.
//!
//! It walks SQL's users first, then Redis's keys for any that SQL does not know.

mod bitmaps;
mod cursor;
mod replay;

use std::sync::Arc;

use daybit_shared::wire::{Difference, UserId, VerifyReport};

use self::{cursor::Cursor, replay::Replay};
use crate::error::Result;
use crate::ledger::{Drain, LedgerReader};
use crate::store::redis::{Redis, ScanCursor, UserKeyKind};
use crate::store::sql::{ListedUser, Sql};
use crate::store::{Record, Snapshot, StoreError, StoreResult};
use crate::users::{Users, per_user};
use crate::{clock::Clock, horizons::Horizons};

const USERS_PER_PAGE: u32 = 64;

/// A write in flight can look like a difference, so one is reported only if it lasts this long.
const SECOND_LOOKS: usize = 3;

pub(crate) struct Verifier {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) horizons: Horizons,
}

struct Check {
    owner: String,
    subject: Subject,
}

#[derive(Clone, Copy)]
enum Subject {
    /// A user whom SQL lists.
    User,
    /// A key that Redis holds.
    Key(UserKeyKind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Quick,
    /// Waits for the ledger to catch up with the record.
    Careful,
}

/// What differs, in words, if anything does.
type Finding = Option<String>;

impl Verifier {
    pub(crate) async fn page(&self, cursor: Option<&str>) -> Result<VerifyReport> {
        Ok(match Cursor::parse(cursor)? {
            Cursor::Users { after } => self.page_of_users(after.as_deref()).await?,
            Cursor::Keys(position) => self.page_of_keys(position).await?,
        })
    }

    async fn page_of_users(&self, after: Option<&str>) -> StoreResult<VerifyReport> {
        self.drain.flush_all().await?;
        let users = self.sql.users(after, USERS_PER_PAGE).await?;
        let next = match users.last() {
            Some(last) => Cursor::Users {
                after: Some(last.to_string()),
            },
            None => Cursor::Keys(ScanCursor::START),
        };
        let checks = users.iter().map(|user| Check {
            owner: user.to_string(),
            subject: Subject::User,
        });
        Ok(VerifyReport {
            users: users.len() as u64,
            differences: self.differences(checks.collect()).await?,
            next: Some(next.to_string()),
        })
    }

    async fn page_of_keys(&self, position: ScanCursor) -> StoreResult<VerifyReport> {
        let page = self.redis.scan(position).await?;
        let checks = page.keys.into_iter().map(|key| Check {
            owner: key.owner,
            subject: Subject::Key(key.kind),
        });
        Ok(VerifyReport {
            users: 0,
            differences: self.differences(checks.collect()).await?,
            next: page.next.map(|next| Cursor::Keys(next).to_string()),
        })
    }

    async fn differences(&self, checks: Vec<Check>) -> StoreResult<Vec<Difference>> {
        let findings = per_user(
            &checks,
            |check| &check.owner,
            |check| self.lasting_finding(check),
        )
        .await;
        let mut differences = Vec::new();
        for (check, finding) in checks.into_iter().zip(findings) {
            if let Some(detail) = finding? {
                differences.push(Difference {
                    user: check.owner,
                    detail,
                });
            }
        }
        Ok(differences)
    }

    async fn lasting_finding(&self, check: &Check) -> StoreResult<Finding> {
        let Ok(user) = check.owner.parse() else {
            return Ok(Some("Redis has a key whose name holds no user id".into()));
        };
        let mut finding = damage_as_finding(self.look(&user, check.subject, Look::Quick).await)?;
        for _ in 0..SECOND_LOOKS {
            if finding.is_none() {
                break;
            }
            finding = damage_as_finding(self.look(&user, check.subject, Look::Careful).await)?;
        }
        Ok(finding)
    }

    async fn look(&self, user: &UserId, subject: Subject, look: Look) -> StoreResult<Finding> {
        let listed = self.sql.listed(user).await?;
        let snapshot = self.users.snapshot(user).await?;
        if look == Look::Careful {
            self.drain.flush_user(user).await?;
        }
        let record = &snapshot.record;
        match (subject, listed) {
            (Subject::Key(UserKeyKind::Month(month)), _) => {
                self.stray_month(user, record, month).await
            }
            (Subject::Key(UserKeyKind::Record), None) if snapshot.is_stored() => {
                Ok(Some("Redis has a record, but SQL has none".into()))
            }
            (Subject::Key(UserKeyKind::Record), _) | (Subject::User, None) => Ok(None),
            (Subject::User, Some(listed))
                if listed.incarnation != record.incarnation
                    || listed.revision > record.revision =>
            {
                Ok(Some("the ledger has writes that Redis has lost".into()))
            }
            (Subject::User, Some(listed)) => match self.compare_user(user, &snapshot).await? {
                Some(detail) => Ok(Some(detail)),
                None => compare_copy(&listed, record),
            },
        }
    }

    async fn compare_user(&self, user: &UserId, snapshot: &Snapshot) -> StoreResult<Finding> {
        let record = &snapshot.record;

        let history = self.users.reopen(record, &record.user.history).await?;
        let mut replay = Replay::after_forgotten(self.sql.carried(user).await?);
        let mut ledger = LedgerReader::new(user, record.revision);
        while !ledger.is_finished() {
            for event in ledger.next_part(&self.sql).await? {
                replay.apply(&event);
            }
        }
        let first_kept = self
            .horizons
            .first_kept_month(self.clock.moment().utc_day());
        let in_bitmaps = self.compare_bitmaps(user, snapshot, &history).await?;
        Ok(replay.compare(record, &history, first_kept).or(in_bitmaps))
    }
}

fn compare_copy(listed: &ListedUser, record: &Record) -> StoreResult<Finding> {
    match &listed.record {
        Some(copy) if listed.revision == record.revision && copy.read()? != *record => {
            Ok(Some("SQL's copy of the record differs from Redis's".into()))
        }
        _ => Ok(None),
    }
}

fn damage_as_finding(result: StoreResult<Finding>) -> StoreResult<Finding> {
    match result {
        Err(StoreError::Damaged { detail, .. }) => Ok(Some(detail)),
        Err(newer @ StoreError::Newer { .. }) => Ok(Some(newer.to_string())),
        other => other,
    }
}
