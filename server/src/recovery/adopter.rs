//! Takes users as Redis has them, where SQL has lost what led there.
//!
//! What the ledger lacks of their balances is carried. Archived months come back from the ledger if
//! it can tell them, and are otherwise forgotten. No streak or total changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use daybit_shared::wire::UserId;
use daybit_shared::{History, Month, Table};

use crate::error::Result;
use crate::ledger::{Drain, Replay};
use crate::store::redis::{Purpose, Redis, ScanCursor, UserKeyKind};
use crate::store::{Cause, Record, Snapshot, StoreError, sql::Sql};
use crate::users::{Decision, Update, Users, per_user};

const REPORT_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Adopter {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

impl Adopter {
    /// Does nothing unless a Redis has been joined to this database, and not yet gone through.
    pub(crate) async fn adopt_all_if_due(&self) -> Result<()> {
        if !self.sql.is_adopting().await? {
            return Ok(());
        }
        self.drain.flush_all().await?;
        let mut found = 0;
        let mut last_report = Instant::now();
        let mut next = Some(ScanCursor::START);
        while let Some(cursor) = next {
            let page = self.redis.scan(cursor).await?;
            let records = page
                .keys
                .iter()
                .filter(|key| key.kind == UserKeyKind::Record);
            let users: Vec<UserId> = records.filter_map(|key| key.owner.parse().ok()).collect();
            for (user, adopted) in users
                .iter()
                .zip(per_user(&users, |user| user, |user| self.adopt(user)).await)
            {
                match adopted {
                    Err(error) if error.is_unreadable_data() => {
                        tracing::warn!(%user, %error, "left out; see `daybit verify`");
                    }
                    adopted => adopted?,
                }
            }
            self.drain.flush_all().await?;
            found += users.len();
            if last_report.elapsed() >= REPORT_EVERY {
                tracing::info!(users = found, "finding the users in Redis");
                last_report = Instant::now();
            }
            next = page.next;
        }
        tracing::info!(users = found, "the database now lists every user in Redis");
        Ok(self.sql.finish_adopting().await?)
    }

    /// Leaves a user whose ledger and archive lead to their record. The user's outbox must have
    /// been flushed.
    pub(crate) async fn adopt(&self, user: &UserId) -> Result<()> {
        let decide =
            |snapshot: Arc<Snapshot>| async move { Ok((self.decide(user, &snapshot).await?, ())) };
        self.users
            .transact_for(Purpose::Mending, user, decide)
            .await?;
        Ok(())
    }

    async fn decide(&self, user: &UserId, snapshot: &Snapshot) -> Result<Decision> {
        let old = &snapshot.record;
        if !snapshot.is_stored() {
            return Ok(Decision::Leave);
        }
        let mut row = self.sql.listed(user).await?;
        if row
            .as_ref()
            .is_some_and(|row| row.tip.revision < old.revision)
        {
            // They may have written since the flush.
            self.drain.flush_user(user).await?;
            row = self.sql.listed(user).await?;
        }
        let is_listed = row.is_some_and(|row| row.tip.revision >= old.revision);
        let replay = Replay::of(&self.sql, user, old).await?;
        let all_tracks = self.users.with_shelved(old).await?;
        let adds_up = replay.compare_balances(&all_tracks).is_none();
        let first_kept = self.users.first_kept_month();

        let mut record = old.followed_by(old.user.clone());
        let mut is_explained = adds_up;
        let mut reopened = None;
        for mut track in old.each_track() {
            let explains =
                |whole: &History| replay.compare_days(&track, whole, first_kept).is_none();
            match self.users.reopen(&track, &track.user.history).await {
                Ok(whole) => is_explained &= explains(&whole),
                Err(StoreError::Damaged { .. }) => {
                    let replayed = replayed_history(&replay, &track);
                    match replayed
                        .filter(|whole| adds_up && track.track.is_default() && explains(whole))
                    {
                        Some(whole) => reopened = Some(whole),
                        None => {
                            is_explained = false;
                            track.forgotten = track.user.history.summary();
                            record.take_progress(track);
                        }
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }

        let cause = match &reopened {
            None if is_listed && is_explained => return Ok(Decision::Leave),
            // The next archive pass copies the months again.
            Some(_) if is_explained => Cause::Forgetting {
                before: Table::from_iter([(old.track, old.user.history.summary().until)]),
            },
            _ => Cause::Adopted {
                carried: replay.lacking(&all_tracks),
                gap_until: replay.first_revision().unwrap_or(record.revision),
            },
        };
        if let Some(whole) = &reopened {
            record.user.history = whole.clone();
        }
        let update = Update {
            record,
            events: Vec::new(),
            cause,
            reopened,
            extra_steps: Vec::new(),
        };
        Ok(update.into())
    }
}

/// The record's history with its archived months as the ledger tells them, if that adds up.
fn replayed_history(replay: &Replay, record: &Record) -> Option<History> {
    let open = &record.user.history;
    let is_archived = |month: Month| !open.is_open(month);
    let archived = replay
        .months(record.track)
        .filter(|(month, _)| is_archived(*month));
    let mut whole = History::new(
        record.forgotten,
        archived.chain(open.months().iter().copied()),
    );
    whole.count_by(open.week_rule());
    let mut refolded = whole.clone();
    refolded.fold(open.summary().until);
    (refolded.summary() == open.summary()).then_some(whole)
}
