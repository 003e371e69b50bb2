//! Reads a user from Redis if it can answer, and otherwise from SQL.
//!
//! A read writes nothing to SQL, unless the user has to be reconciled first: see
//! [`Command::Reconcile`].

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use daybit_shared::wire::UserId;
use daybit_shared::{Day, Rules};
use futures_util::future::try_join_all;
use tokio::time::timeout;

use super::view::UserView;
use super::write::{Command, Priority};
use super::{Users, known_zone};
use crate::bitmaps::Cache;
use crate::db::Sql;
use crate::records::{CachedRecord, Record, load_cut_off, load_users, load_users_and_batch};
use crate::rules::RulesSnapshot;
use crate::support::actor::{Actor, Credential};
use crate::support::batcher::Batchable;
use crate::support::error::{Error, Result};
use crate::support::store_error::{Store, StoreError, StoreResult};

/// This is short, because a request is waiting and Redis may still be able to answer it.
const SQL_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct UserLoader {
    pub(super) sql: Arc<Sql>,
    pub(super) cache: Arc<Cache>,
}

pub(super) struct Load {
    user: UserId,
    /// Whether this load follows a cache miss, so that the user should be put back into Redis.
    is_miss: bool,
}

impl Batchable for UserLoader {
    const STORE: Store = Store::Sql;
    type Request = Load;
    /// The record is `None` for a user who is not stored.
    type Answer = StoreResult<Option<Record>>;

    /// A row with a whole history costs about as much as four of Redis's keys.
    fn key_count(_: &Load) -> usize {
        4
    }

    async fn run(&self, loads: &[Load]) -> StoreResult<Vec<Self::Answer>> {
        let users = Vec::from_iter(loads.iter().map(|load| &load.user));
        let read = timeout(SQL_TIMEOUT, load_users_and_batch(&self.sql, &users)).await;
        let (rows, batch) = read.map_err(|_| Store::Sql.too_slow())??;
        let rows: HashMap<_, _> = rows.iter().map(|row| (&row.user, row)).collect();

        let policy = self.cache.policy();
        let mut entries = Vec::new();
        let mut answers = Vec::with_capacity(loads.len());
        for load in loads {
            let record = rows.get(&load.user).map(|row| row.record()).transpose();
            if let Ok(Some(record)) = &record
                && load.is_miss
                && policy.holds(record)
            {
                entries.push(policy.entry(&load.user, Some(record), &[]));
            }
            answers.push(record);
        }
        self.cache.populate(batch, entries);
        Ok(answers)
    }
}

impl Users {
    /// Reads the user in the default track.
    pub(crate) async fn view(&self, user: &UserId) -> Result<UserView> {
        self.view_in(user, &self.context.default_rules(), None)
            .await
    }

    /// Reads the user in one track. `zone_hint` applies only to a user who has no zone yet.
    pub(crate) async fn view_in(
        &self,
        user: &UserId,
        rules: &Arc<Rules>,
        zone_hint: Option<&str>,
    ) -> Result<UserView> {
        let zone_hint = known_zone(zone_hint)?;
        let record = self.read(user, &[rules]).await?;
        Ok(UserView::of(
            &self.context.snapshot(),
            user,
            record.as_ref(),
            rules,
            zone_hint,
        ))
    }

    /// Reads the user once, and returns a view of each track that is running on their today.
    pub(crate) async fn running_views(
        &self,
        user: &UserId,
        zone_hint: Option<&str>,
    ) -> Result<Vec<UserView>> {
        let zone_hint = known_zone(zone_hint)?;
        let snapshot = self.context.snapshot();
        let earliest_today = snapshot.moment.utc_day().earliest_elsewhere();
        let mut tracks = Vec::from_iter(&snapshot.book.tracks);
        tracks.retain(|rules| !rules.has_ended_by(earliest_today));
        let wanted = Vec::from_iter(tracks.iter().map(|rules| &***rules));
        let record = self.read(user, &wanted).await?;

        let view_in = |rules| UserView::of(&snapshot, user, record.as_ref(), rules, zone_hint);
        let is_running = |view: &UserView| view.engine().rules().runs_on(view.engine().today());
        Ok(tracks.into_iter().map(view_in).filter(is_running).collect())
    }

    /// Reads the user once, and returns a view of each track that they have written to.
    pub(crate) async fn joined_views(
        &self,
        user: &UserId,
        zone_hint: Option<&str>,
    ) -> Result<Vec<UserView>> {
        let snapshot = self.context.snapshot();
        let tracks = &snapshot.book.tracks;
        let wanted = Vec::from_iter(tracks.iter().map(|rules| &**rules));
        let Some(record) = self.read(user, &wanted).await? else {
            return Ok(Vec::new());
        };
        let joined = tracks
            .iter()
            .filter(|rules| record.tracks.get(&rules.track).is_some());
        let view_in = |rules| UserView::of(&snapshot, user, Some(&record), rules, zone_hint);
        Ok(joined.map(view_in).collect())
    }

    /// Reads several users with one query, each with all their months. A user whose record is
    /// damaged is left out.
    pub(crate) async fn whole_views(
        &self,
        users: &[&UserId],
        rules: &Arc<Rules>,
    ) -> Result<Vec<UserView>> {
        let rows = self
            .sql
            .read(async |db| load_users(db, users).await)
            .await?;
        let rows: HashMap<_, _> = rows.iter().map(|row| (&row.user, row)).collect();
        let snapshot = self.context.snapshot();
        let view_of = async |user: &UserId| {
            let Ok(mut record) = rows.get(user).map(|row| row.record()).transpose() else {
                return Ok::<_, Error>(None);
            };
            let is_stale = |record| needs_reconciling(&snapshot, record, &[rules]);
            if record.as_ref().is_some_and(is_stale) {
                record = self.reconciled(user).await?;
            }
            Ok(Some(UserView::of(
                &snapshot,
                user,
                record.as_ref(),
                rules,
                None,
            )))
        };
        let views = try_join_all(users.iter().map(|user| view_of(user))).await?;
        Ok(views.into_iter().flatten().collect())
    }

    /// Returns the same user in the track of `rules`. It reads them again if `view` is of another
    /// track.
    pub(crate) async fn switch_track(
        &self,
        view: UserView,
        rules: &Arc<Rules>,
    ) -> Result<UserView> {
        if view.engine().rules().track == rules.track {
            return Ok(view);
        }
        self.view_in(view.id(), rules, None).await
    }

    /// Returns a record that is up to date for these tracks. It may hold only the recent months.
    async fn read(&self, user: &UserId, tracks: &[&Rules]) -> Result<Option<Record>> {
        let snapshot = self.context.snapshot();
        if let Some(cached) = self.cache.read(user, tracks).await
            && is_enough(&snapshot, &cached, tracks)
        {
            return Ok(Some(cached.record));
        }
        // The future is boxed, so that the many requests that need no SQL do not reserve room for
        // it.
        Box::pin(self.read_from_sql(&snapshot, user, tracks)).await
    }

    async fn read_from_sql(
        &self,
        snapshot: &RulesSnapshot,
        user: &UserId,
        tracks: &[&Rules],
    ) -> Result<Option<Record>> {
        let load = Load {
            user: user.clone(),
            is_miss: true,
        };
        match self.loader.call(load).await.flatten() {
            Ok(Some(record)) if needs_reconciling(snapshot, &record, tracks) => {
                self.reconciled(user).await
            }
            Err(error @ StoreError::Unavailable { .. }) => {
                let cached = self.cache.read_anyway(user, tracks).await;
                let cached = cached.filter(|cached| is_enough(snapshot, cached, tracks));
                Ok(Some(cached.ok_or(error)?.record))
            }
            loaded => Ok(loaded?),
        }
    }

    async fn reconciled(&self, user: &UserId) -> Result<Option<Record>> {
        self.writer
            .submit(Priority::Request, user, Command::Reconcile)
            .await?;
        Ok(self.whole_record(user).await?)
    }

    /// Loads the record from SQL, with every track and every month.
    pub(crate) async fn whole_record(&self, user: &UserId) -> StoreResult<Option<Record>> {
        let load = Load {
            user: user.clone(),
            is_miss: false,
        };
        self.loader.call(load).await?
    }

    /// Refuses a user whose token has been ended, and a guest who was erased.
    pub(crate) async fn admit(&self, user: &UserId, credential: Credential) -> Result<()> {
        let actor = Actor::User(credential);
        // The record has a copy of the cut-off, so a user who is in Redis needs no SQL.
        if let Some(record) = self.read(user, &[]).await? {
            return record
                .tokens_ended
                .map_or(Ok(()), |ended| ended.admit(actor));
        }
        let cut_off = self.sql.read(async |db| load_cut_off(db, user).await);
        cut_off
            .await?
            .map_or(Ok(()), |cut_off| cut_off.admit(user, actor))
    }
}

fn needs_reconciling(snapshot: &RulesSnapshot, record: &Record, tracks: &[&Rules]) -> bool {
    let acting_track = match tracks {
        [] => return false,
        [rules] => Some(rules.track),
        _ => None,
    };
    !snapshot.tracks_ahead_of_clock(record).is_empty()
        || !snapshot
            .tracks_behind_days_off(record, acting_track)
            .is_empty()
}

/// Whether the cached record gives the same answers in these tracks as the whole record would.
fn is_enough(snapshot: &RulesSnapshot, cached: &CachedRecord, tracks: &[&Rules]) -> bool {
    let earliest_today = snapshot.moment.utc_day().earliest_elsewhere();
    let has_track = |rules: &&Rules| {
        let Some(track_record) = cached.record.tracks.get(&rules.track) else {
            let ends = rules.earliest_end().zip(cached.omitted_tracks_ended_by);
            return ends
                .is_none_or(|(ends, omitted_tracks_ended_by)| ends > omitted_tracks_ended_by);
        };
        let history = &track_record.history;
        let first_made_up = earliest_today.plus(-i64::from(rules.open_days()));
        let unseen = rules.days_off_after(track_record.days_off_seen);
        let first_days_off = unseen.map(|off| history.period_of(off.days.from).from);
        history.is_open(first_days_off.fold(first_made_up, Day::min).month())
    };
    tracks.iter().all(has_track) && !needs_reconciling(snapshot, &cached.record, tracks)
}
