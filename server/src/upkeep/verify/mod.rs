//! Compares the copies of each fact: month bitmaps, day bitmaps, summary, archive and ledger.
//!
//! It walks SQL's users first, then Redis's keys for any that SQL does not know.

mod bitmaps;

use std::sync::Arc;

use daybit_shared::wire::{Difference, UserId, VerifyReport};

use super::cursor::Cursor;
use crate::error::Result;
use crate::ledger::{Drain, Replay};
use crate::recovery::Watch;
use crate::store::redis::{Redis, ScanCursor, UserKeyKind};
use crate::store::sql::{ListedUser, SetAsideEntry, Sql};
use crate::store::{Record, Snapshot, StoreError, StoreResult};
use crate::users::{Users, per_user};
use crate::{clock::Clock, horizons::Horizons};

const USERS_PER_PAGE: u32 = 64;
const MOST_ENTRIES_NAMED: u32 = 1000;

/// A write in flight can look like a difference, so one must outlast this many more looks.
const SECOND_LOOKS: usize = 3;

pub(crate) struct Verifier {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) watch: Watch,
    pub(crate) clock: Arc<Clock>,
    pub(crate) horizons: Horizons,
}

pub(super) struct Check {
    pub(super) owner: String,
    pub(super) subject: Subject,
}

/// What one page has found.
pub(super) struct Findings {
    pub(super) users: u64,
    pub(super) failed: Vec<FailedCheck>,
    pub(super) next: Option<String>,
}

pub(super) struct FailedCheck {
    pub(super) check: Check,
    pub(super) detail: String,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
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
        let Findings {
            users,
            failed,
            next,
        } = self.findings(cursor).await?;
        let mut differences = Vec::new();
        for FailedCheck { check, detail } in failed {
            differences.push(Difference {
                user: check.owner,
                detail,
            });
        }
        if next.is_none() {
            differences.extend(self.set_aside_entries().await?.iter().map(describe_entry));
        }
        Ok(VerifyReport {
            users,
            differences,
            next,
        })
    }

    pub(super) async fn findings(&self, cursor: Option<&str>) -> Result<Findings> {
        if cursor.is_none() {
            // What is about to mend itself is no difference.
            self.drain.flush_all().await?;
            self.watch.check().await?;
        }
        Ok(match Cursor::parse(cursor)? {
            Cursor::Users { after } => self.page_of_users(after.as_deref()).await?,
            Cursor::Keys(position) => self.page_of_keys(position).await?,
        })
    }

    pub(super) async fn set_aside_entries(&self) -> StoreResult<Vec<SetAsideEntry>> {
        self.sql.set_aside_entries(MOST_ENTRIES_NAMED).await
    }

    async fn page_of_users(&self, after: Option<&str>) -> StoreResult<Findings> {
        self.drain.flush_all().await?;
        let users = self.sql.users(after, USERS_PER_PAGE).await?;
        let next = Cursor::after_users(&users);
        let checks = users.iter().map(|user| Check {
            owner: user.to_string(),
            subject: Subject::User,
        });
        Ok(Findings {
            users: users.len() as u64,
            failed: self.run(checks.collect()).await?,
            next: Some(next.to_string()),
        })
    }

    async fn page_of_keys(&self, position: ScanCursor) -> StoreResult<Findings> {
        let page = self.redis.scan(position).await?;
        let checks = page.keys.into_iter().map(|key| Check {
            owner: key.owner,
            subject: Subject::Key(key.kind),
        });
        Ok(Findings {
            users: 0,
            failed: self.run(checks.collect()).await?,
            next: page.next.map(|next| Cursor::Keys(next).to_string()),
        })
    }

    async fn run(&self, checks: Vec<Check>) -> StoreResult<Vec<FailedCheck>> {
        let findings = per_user(
            &checks,
            |check| &check.owner,
            |check| self.lasting_finding(check),
        )
        .await;
        let mut failed = Vec::new();
        for (check, finding) in checks.into_iter().zip(findings) {
            if let Some(detail) = finding? {
                failed.push(FailedCheck { check, detail });
            }
        }
        Ok(failed)
    }

    pub(super) async fn lasting_finding(&self, check: &Check) -> StoreResult<Finding> {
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
                if listed.tip.incarnation != record.incarnation
                    || listed.tip.revision > record.revision =>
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
        let record = self.users.with_shelved(&snapshot.record).await?;
        if let Some(detail) = record
            .each_track()
            .find_map(|track| in_track(&track, self.future_of(&track)))
        {
            return Ok(Some(detail));
        }
        let replay = Replay::of(&self.sql, user, &record).await?;
        let mut finding = replay.compare_balances(&record);
        for track in record.each_track() {
            let history = self.users.reopen(&track, &track.user.history).await?;
            let in_ledger = replay.compare_days(&track, &history, self.users.first_kept_month());
            let in_bitmaps = self
                .compare_bitmaps(user, snapshot.head, &track, &history)
                .await?;
            finding = finding.or(in_track(&track, in_ledger.or(in_bitmaps)));
        }
        Ok(finding)
    }

    /// What a wrong clock has left.
    fn future_of(&self, record: &Record) -> Finding {
        let days = self.users.future_days(record);
        if !days.is_empty() {
            let days: Vec<_> = days.iter().map(ToString::to_string).collect();
            return Some(format!(
                "days in the future are marked: {}",
                days.join(", ")
            ));
        }
        let today = record.user.account.last_today;
        let is_ahead = self.users.is_ahead_of_clock(record);
        is_ahead.then(|| format!("their today lies in the future, on {today}"))
    }
}

/// Nobody can tell whose it was, so it goes by its place.
pub(super) fn describe_entry(entry: &SetAsideEntry) -> Difference {
    Difference {
        user: format!("outbox {}/{}", entry.shard, entry.id),
        detail: "the entry could not be read, and was set aside".into(),
    }
}

fn in_track(record: &Record, finding: Finding) -> Finding {
    if record.track.is_default() {
        return finding;
    }
    finding.map(|detail| format!("in the track `{}`, {detail}", record.track))
}

fn compare_copy(listed: &ListedUser, record: &Record) -> StoreResult<Finding> {
    match &listed.record {
        Some(copy) if listed.tip.revision == record.revision && copy.read()? != *record => {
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
