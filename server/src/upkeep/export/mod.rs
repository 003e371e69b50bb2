//! All that is stored about a user, in the form that a restore takes.
//!
//! Whatever can go wrong with a user is met before the first byte is sent. Only the rest of a long
//! ledger is read while it is being sent.

mod page;
mod stream;

use std::sync::Arc;

use daybit_shared::Summary;
use daybit_shared::wire::{TrackExport, UserExport, UserId};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::error::Result;
use crate::ledger::{Drain, LedgerReader};
use crate::recovery::Watch;
use crate::store::sql::{Carried, Sql};
use crate::store::{Incarnation, Record, Snapshot, StoreError, StoreResult, redis::Redis};
use crate::users::{Backoff, Users};

pub(crate) struct Exporter {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
    pub(crate) drain: Arc<Drain>,
    pub(crate) watch: Watch,
}

/// The instant as of which a user's days are given.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AsOf {
    /// What is stored. Only this can be restored.
    #[default]
    LastWrite,
    /// With the days that have been frozen or excused since.
    Now,
}

/// One user, ready to be sent.
pub(crate) struct Export {
    /// With the first part of the ledger.
    start: UserExport,
    rest: LedgerReader,
    foundation: Foundation,
}

/// Ordinary writes only add to SQL. If any of this changes, an erasure or the retention limit has
/// taken something away, and what was read no longer adds up.
#[derive(PartialEq)]
struct Foundation {
    /// `None` for a user who is not stored.
    incarnation: Option<Incarnation>,
    forgotten: Summary,
    carried: Carried,
}

impl Exporter {
    pub(crate) async fn user(&self, user: &UserId) -> Result<Export> {
        self.user_as_of(user, AsOf::LastWrite).await
    }

    async fn user_as_of(&self, user: &UserId, as_of: AsOf) -> Result<Export> {
        let mut backoff = Backoff::start();
        loop {
            let snapshot = self.users.snapshot(user).await?;
            self.drain.flush_user(user).await?;
            if let Some(export) = self.unless_changed(user, &snapshot, as_of).await? {
                return Ok(export);
            }
            backoff.wait().await?;
        }
    }

    /// The user's outbox must have been flushed since the snapshot.
    async fn unless_changed(
        &self,
        user: &UserId,
        snapshot: &Snapshot,
        as_of: AsOf,
    ) -> Result<Option<Export>> {
        let record = &snapshot.record;
        let foundation = self.foundation(user, snapshot).await?;
        let mut ledger = LedgerReader::new(user, record.revision);
        let events = ledger.next_part(&self.sql).await?;
        let whole = match self.users.opened(record).await {
            Err(StoreError::Damaged { .. }) if self.users.is_stale(user, snapshot).await? => {
                return Ok(None);
            }
            whole => whole?,
        };
        if !self.still_stands(user, &foundation).await? {
            return Ok(None);
        }
        let whole = match as_of {
            AsOf::LastWrite => whole,
            AsOf::Now => self.settled(user, whole),
        };
        let carried = foundation.carried.amounts.clone();
        let mut start = UserExport::new(user.clone(), whole.user.clone(), events, carried);
        for track in whole.each_track().filter(|track| !track.track.is_default()) {
            start.tracks.set(track.track, TrackExport::new(&track.user));
        }
        Ok(Some(Export {
            start,
            rest: ledger,
            foundation,
        }))
    }

    fn settled(&self, user: &UserId, mut whole: Record) -> Record {
        let moment = self.users.clock.moment();
        for mut track in whole.clone().each_track() {
            let rules = self.users.book().rules_or_defaults(track.track);
            let opening = self.users.opening(user, track.user, moment);
            track.user = opening.begin(&rules, None).into_user();
            whole.take_progress(track);
        }
        whole
    }

    async fn foundation(&self, user: &UserId, snapshot: &Snapshot) -> StoreResult<Foundation> {
        Ok(Foundation {
            incarnation: snapshot.is_stored().then_some(snapshot.record.incarnation),
            forgotten: snapshot.record.forgotten,
            carried: self.sql.carried(user).await?,
        })
    }

    async fn still_stands(&self, user: &UserId, foundation: &Foundation) -> StoreResult<bool> {
        let snapshot = self.users.snapshot(user).await?;
        Ok(self.foundation(user, &snapshot).await? == *foundation)
    }
}
