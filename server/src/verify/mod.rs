//! Verifies and repairs the copies of each fact: a user's record, their ledger, and what Redis
//! would answer.
//!
//! It goes through SQL's users first, and then through Redis's keys to find any that SQL does not
//! know. A user who is merely missing from Redis is not a difference, since SQL then answers. Last
//! come the books.

mod in_redis;

use std::sync::Arc;

use daybit_shared::TrackId;
use daybit_shared::wire::{Difference, RepairReport, UserId, VerifyReport};

use crate::bitmaps::{Cache, DayBit, KeyKind, PassCursor, Replicator, ScanCursor, UserKey};
use crate::books::Books;
use crate::db::Sql;
use crate::ledger::{CarriedForward, Replay, store_carried};
use crate::records::{Record, UserRow, load_user, load_users, load_users_after};
use crate::rules::Context;
use crate::support::error::Result;
use crate::support::store_error::StoreResult;
use crate::users::{Command, Priority, Users, Writer, per_user};

const USERS_PER_PAGE: u32 = 64;

/// A write in flight can look like a difference, so a difference is reported only if it is still
/// there after this many more comparisons.
const RECHECKS: usize = 3;

/// A user can need each of the four fixes.
const MOST_FIXES: usize = 4;

pub(crate) struct Verifier {
    pub(crate) sql: Arc<Sql>,
    pub(crate) books: Arc<Books>,
    pub(crate) cache: Arc<Cache>,
    pub(crate) replicator: Arc<Replicator>,
    pub(crate) context: Arc<Context>,
    pub(crate) users: Arc<Users>,
    pub(crate) writer: Writer,
}

/// A difference, and the fix that would repair it.
struct Finding {
    detail: String,
    fix: Fix,
}

enum Fix {
    /// No automatic fix exists. The user has to be erased and restored.
    None,
    RewriteKey(KeyKind),
    RewriteDayBitmaps(DayBit),
    ClearFutureDays,
    /// Trusts the record, and adds what the ledger lacks as one carried-forward sum.
    Carry(CarriedForward),
}

/// A user whom SQL lists, or a key that Redis holds.
struct Check {
    user: UserId,
    key: Option<KeyKind>,
}

struct Page {
    users: u64,
    checks: Vec<Check>,
    next: Option<String>,
}

impl Verifier {
    pub(crate) async fn verify(&self, cursor: Option<&str>) -> Result<VerifyReport> {
        let page = self.page(cursor).await?;
        let findings = self.findings(&page.checks).await?.into_iter();
        let differences = findings.map(|(check, finding)| check.difference(&finding));
        let mut report = VerifyReport {
            users: page.users,
            differences: differences.collect(),
            books: Vec::new(),
            next: page.next,
        };
        if report.next.is_none() {
            report.books = self.books.verify().await?;
        }
        Ok(report)
    }

    /// Repairs one page. It takes the same cursors as [`Verifier::verify`].
    pub(crate) async fn repair(&self, cursor: Option<&str>) -> Result<RepairReport> {
        let page = self.page(cursor).await?;
        let mut report = RepairReport {
            users: page.users,
            mended: Vec::new(),
            differences: Vec::new(),
            mended_books: Vec::new(),
            next: page.next,
        };
        for (check, finding) in self.findings(&page.checks).await? {
            let difference = check.difference(&finding);
            match self.apply_fixes(check, finding).await? {
                None => report.mended.push(difference),
                Some(left) => report.differences.push(check.difference(&left)),
            }
        }
        if report.next.is_none() {
            report.mended_books = self.books.repair().await?;
        }
        Ok(report)
    }

    async fn findings<'c>(&self, checks: &'c [Check]) -> StoreResult<Vec<(&'c Check, Finding)>> {
        let found = per_user(
            checks,
            |check| &check.user,
            |check| self.lasting_finding(check),
        );
        let mut findings = Vec::new();
        for (check, finding) in checks.iter().zip(found.await) {
            findings.extend(finding?.map(|finding| (check, finding)));
        }
        Ok(findings)
    }

    async fn page(&self, cursor: Option<&str>) -> Result<Page> {
        self.replicator.replicate().await?;
        match PassCursor::parse(cursor)? {
            PassCursor::Users { after } => {
                let rows = self
                    .sql
                    .read(async |db| load_users_after(db, after.as_deref(), USERS_PER_PAGE).await);
                let rows = rows.await?;
                Ok(Page {
                    users: rows.len() as u64,
                    next: Some(
                        PassCursor::after_user(rows.last().map(|row| &row.user)).to_string(),
                    ),
                    checks: rows
                        .into_iter()
                        .map(|row| Check {
                            user: row.user,
                            key: None,
                        })
                        .collect(),
                })
            }
            PassCursor::Keys(position) => Ok(self.page_of_keys(position).await?),
        }
    }

    /// Scans one page of Redis's keys. Only the keys whose user has no row need a check.
    async fn page_of_keys(&self, position: ScanCursor) -> StoreResult<Page> {
        let scanned = self.cache.redis().await?.scan(position).await?;
        let mut keys = Vec::from_iter(
            scanned
                .keys
                .iter()
                .filter_map(|(_, name)| UserKey::parse(name)),
        );
        let users = Vec::from_iter(keys.iter().map(|key| &key.user));
        let rows = self
            .sql
            .read(async |db| load_users(db, &users).await)
            .await?;
        keys.retain(|key| rows.iter().all(|row| row.user != key.user));
        let check = |UserKey { user, kind }| Check {
            user,
            key: Some(kind),
        };
        Ok(Page {
            users: 0,
            checks: keys.into_iter().map(check).collect(),
            next: scanned.next.map(|next| PassCursor::Keys(next).to_string()),
        })
    }

    async fn lasting_finding(&self, check: &Check) -> StoreResult<Option<Finding>> {
        let mut finding = self.compare(check).await?;
        for _ in 0..RECHECKS {
            if finding.is_none() {
                break;
            }
            self.replicator.replicate().await?;
            finding = self.compare(check).await?;
        }
        Ok(finding)
    }

    async fn compare(&self, check: &Check) -> StoreResult<Option<Finding>> {
        let row = self
            .sql
            .read(async |db| load_user(db, &check.user).await)
            .await?;
        let found = match (row, check.key) {
            (Some(row), None) if !row.is_restoring => self.compare_user(&row).await,
            (None, Some(key)) => self.stray_key(&check.user, key).await,
            _ => Ok(None),
        };
        match found {
            Err(error) if error.is_unreadable_data() => Ok(Some(Finding {
                detail: error.to_string(),
                fix: Fix::None,
            })),
            found => found,
        }
    }

    async fn compare_user(&self, row: &UserRow) -> StoreResult<Option<Finding>> {
        let record = row.record()?;
        if let Some(detail) = record
            .track_ids()
            .into_iter()
            .find_map(|track| self.future_of(&record, track))
        {
            let fix = Fix::ClearFutureDays;
            return Ok(Some(Finding { detail, fix }));
        }
        let replay = Replay::of(&self.sql, row, &record).await?;
        let first_kept = self.context.first_kept_month();
        let in_days = |track| {
            replay
                .compare_days(&record, track, first_kept)
                .map(|detail| in_track(track, detail))
        };
        let in_ledger = replay.compare_balances(&record);
        if let Some(detail) = in_ledger.or_else(|| record.track_ids().into_iter().find_map(in_days))
        {
            let fix = Fix::Carry(CarriedForward::up_to(&record, replay.lacking(&record)));
            return Ok(Some(Finding { detail, fix }));
        }
        self.compare_with_redis(row, &record).await
    }

    /// Describes the user's days that lie in the future, which a wrong clock leaves behind.
    fn future_of(&self, record: &Record, track: TrackId) -> Option<String> {
        let snapshot = self.context.snapshot();
        let days = Vec::from_iter(
            snapshot
                .future_days(record, track)
                .iter()
                .map(ToString::to_string),
        );
        if !days.is_empty() {
            return Some(in_track(
                track,
                format!("days in the future are marked: {}", days.join(", ")),
            ));
        }
        let today = record.tracks.get(&track)?.last_today;
        let is_ahead = snapshot.tracks_ahead_of_clock(record).contains(&track);
        is_ahead.then(|| in_track(track, format!("their today lies in the future, on {today}")))
    }

    /// Returns what still differs afterwards, if anything does.
    async fn apply_fixes(&self, check: &Check, mut finding: Finding) -> Result<Option<Finding>> {
        let user = &check.user;
        for _ in 0..MOST_FIXES {
            match finding.fix {
                Fix::None => break,
                Fix::RewriteKey(kind) => {
                    self.cache
                        .rewrite(vec![UserKey {
                            user: user.clone(),
                            kind,
                        }])
                        .await?;
                }
                Fix::RewriteDayBitmaps(bit) => {
                    self.cache
                        .redis()
                        .await?
                        .invalidate_day_bitmaps(bit.shard)
                        .await?
                }
                Fix::ClearFutureDays => {
                    self.writer
                        .submit(Priority::Background, user, Command::ClearFutureDays)
                        .await?;
                }
                Fix::Carry(carried) => {
                    self.sql
                        .write(async |db| store_carried(db, &[(user, carried)]).await)
                        .await?;
                }
            }
            match self.lasting_finding(check).await? {
                Some(left) => finding = left,
                None => return Ok(None),
            }
        }
        Ok(Some(finding))
    }
}

impl Check {
    fn difference(&self, finding: &Finding) -> Difference {
        Difference {
            user: self.user.to_string(),
            detail: finding.detail.clone(),
        }
    }
}

fn in_track(track: TrackId, detail: String) -> String {
    if track.is_default() {
        return detail;
    }
    format!("in the track `{track}`, {detail}")
}
