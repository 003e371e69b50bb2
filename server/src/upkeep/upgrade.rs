//! Finishes the upgrade from format 1 in the background: converts the old events, and copies each
//! user's record to SQL. Everything is served meanwhile.
//!
//! Records in Redis are left as they are. Each is rewritten by its user's next commit.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::jobs::Job;
use crate::ledger::Drain;
use crate::store::sql::{FoundUser, Sql};
use crate::store::{Position, StoreResult};
use crate::users::{Users, per_user};

const USERS_PER_STEP: u32 = 1000;
const REPORT_EVERY: Duration = Duration::from_secs(5);

/// An old server's last commits can arrive late, so the job never quite ends. A look that finds
/// nothing reads only empty indexes.
const PAUSE: Duration = Duration::from_mins(5);

#[derive(Clone)]
pub(crate) struct Upgrader {
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
}

impl Job for Upgrader {
    const NAME: &'static str = "upgrade";

    async fn round(&self) -> Result<Duration> {
        // Another server may have converted the last of them.
        self.sql.look_for_old_events().await?;
        // An entry of format 1 leaves its user's row without a record.
        self.drain.flush_all().await?;
        let mut progress = Progress {
            sql: &self.sql,
            last_report: Instant::now(),
        };
        if !progress.report().await? {
            return Ok(PAUSE);
        }
        self.complete_users(&mut progress).await?;
        self.convert_events(&mut progress).await?;

        self.drain.flush_all().await?;
        match self.sql.upgrade_state().await? {
            None => tracing::info!("the upgrade to format 2 is complete"),
            Some(left) => tracing::warn!(
                left.events_left,
                left.users_left,
                "the upgrade left some as they were, and will try again; see `daybit verify`"
            ),
        }
        Ok(PAUSE)
    }
}

impl Upgrader {
    async fn complete_users(&self, progress: &mut Progress<'_>) -> StoreResult<()> {
        let mut after = None;
        loop {
            let mut users = self
                .sql
                .users_to_upgrade(after.as_ref(), USERS_PER_STEP)
                .await?;
            let snapshots = per_user(&users, |user| user, |user| self.users.snapshot(user)).await;
            let mut found = Vec::new();
            for (user, snapshot) in users.iter().zip(snapshots) {
                let snapshot = match snapshot {
                    Ok(snapshot) => snapshot,
                    Err(error) if error.is_unreadable_data() => continue,
                    Err(error) => return Err(error),
                };
                let record = &snapshot.record;
                found.extend(snapshot.head.map(|head| FoundUser {
                    user: user.clone(),
                    incarnation: record.incarnation,
                    revision: record.revision,
                    head,
                    standing: self.users.standing(record),
                }));
            }
            self.sql.complete_users(&found).await?;
            after = users.pop();
            if after.is_none() {
                return Ok(());
            }
            progress.report_if_due().await?;
        }
    }

    async fn convert_events(&self, progress: &mut Progress<'_>) -> StoreResult<()> {
        let mut after = Position::START;
        while let Some(last) = self.sql.convert_events(after).await? {
            after = last;
            progress.report_if_due().await?;
        }
        Ok(())
    }
}

struct Progress<'a> {
    sql: &'a Sql,
    last_report: Instant,
}

impl Progress<'_> {
    /// Returns whether anything is left.
    async fn report(&mut self) -> StoreResult<bool> {
        let state = self.sql.upgrade_state().await?;
        if let Some(state) = &state {
            tracing::info!(
                events_left = state.events_left,
                users_left = state.users_left,
                "upgrading to format 2"
            );
        }
        self.last_report = Instant::now();
        Ok(state.is_some())
    }

    async fn report_if_due(&mut self) -> StoreResult<()> {
        if self.last_report.elapsed() >= REPORT_EVERY {
            self.report().await?;
        }
        Ok(())
    }
}
