//! `--rebuild-redis`: fills the empty shards from SQL, before anything is served.
//!
//! It walks the users once, and gathers each shard's into pieces. Each shard says how far it has
//! come, so a rebuild that was killed goes on from there.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daybit_shared::{Day, History, Marks, Month, Summary, TrackId, wire::UserId};

use crate::clock::RealTime;
use crate::store::redis::{
    Ownership, RebuildProgress, RebuiltUser, Redis, ScanCursor, Shard, USERS_PER_PIECE,
};
use crate::store::sql::{ListedUser, Sql};
use crate::store::{Position, Record, StoreResult, Version};
use crate::users::{Users, has_live_key, keys_kept_since, remembered_as};

const ROWS_PER_PAGE: u32 = 2048;
const REPORT_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Rebuilder {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
    pub(crate) users: Arc<Users>,
}

/// One shard that is being filled.
struct Filling {
    progress: RebuildProgress,
    /// The next piece.
    waiting: Vec<RebuiltUser>,
}

type Shards = BTreeMap<Shard, Filling>;

impl Rebuilder {
    /// Does nothing if no shard is empty.
    pub(crate) async fn run(&self) -> anyhow::Result<()> {
        let mut ownership = self.redis.ownership().await?;
        ownership
            .retain(|_, ownership| matches!(ownership, Ownership::Blank | Ownership::Rebuilding));
        if ownership.is_empty() {
            return Ok(());
        }
        self.require_no_users(|shard| ownership.get(&shard) == Some(&Ownership::Blank))
            .await?;
        let mut shards = Shards::new();
        for &shard in ownership.keys() {
            let progress = self.redis.begin_rebuild(shard).await?;
            shards.insert(
                shard,
                Filling {
                    progress,
                    waiting: Vec::new(),
                },
            );
        }
        self.fill(&mut shards)
            .await
            .context("the rebuild stopped; start again with --rebuild-redis to go on")
    }

    async fn require_no_users(&self, is_blank: impl Fn(Shard) -> bool) -> anyhow::Result<()> {
        let mut next = Some(ScanCursor::START);
        while let Some(cursor) = next {
            let page = self.redis.scan(cursor).await?;
            let mut owners = page
                .keys
                .iter()
                .filter_map(|key| key.owner.parse::<UserId>().ok());
            ensure!(
                !owners.any(|user| is_blank(Shard::of(&user))),
                "Redis is not empty: it holds other data under this redis_prefix. A rebuild \
                 overwrites nothing, so check --redis-url, or empty that Redis first"
            );
            next = page.next;
        }
        Ok(())
    }

    async fn fill(&self, shards: &mut Shards) -> StoreResult<()> {
        self.fill_users(shards).await?;
        self.fill_idempotency_keys(shards).await?;
        self.fill_retired_ids(shards).await?;
        self.sql
            .forget_shards(&Vec::from_iter(shards.keys().copied()))
            .await?;
        for (&shard, filling) in shards {
            self.redis.finish_rebuild(shard, &filling.progress).await?;
        }
        tracing::info!("Redis is rebuilt");
        Ok(())
    }

    async fn fill_users(&self, shards: &mut Shards) -> StoreResult<()> {
        let users = self.sql.count_users().await?;
        let furthest_behind = shards
            .values()
            .map(|filling| &filling.progress.last_user)
            .min();
        let mut after = furthest_behind.cloned().flatten();
        let mut done = match &after {
            Some(last) => self.sql.count_users_through(last).await?,
            None => 0,
        };
        tracing::info!(done, users, "rebuilding Redis");
        let mut last_report = Instant::now();
        loop {
            let mut rows = self.sql.listed_after(after.as_ref(), ROWS_PER_PAGE).await?;
            let Some(last) = rows.last() else { break };
            after = Some(last.user.clone());
            done += rows.len() as u64;

            rows.retain(|row| {
                shards
                    .get(&Shard::of(&row.user))
                    .is_some_and(|filling| filling.lacks(&row.user))
            });
            for rebuilt in self.with_days(rows).await? {
                let shard = Shard::of(&rebuilt.user);
                let filling = shards.get_mut(&shard).expect("only their users were kept");
                filling.waiting.push(rebuilt);
                if filling.waiting.len() == USERS_PER_PIECE {
                    self.write_piece(shard, filling).await?;
                }
            }
            if last_report.elapsed() >= REPORT_EVERY {
                tracing::info!(done, users, "rebuilding Redis");
                last_report = Instant::now();
            }
        }
        for (&shard, filling) in shards {
            self.write_piece(shard, filling).await?;
        }
        Ok(())
    }

    /// Leaves out, and names, those whose row has no copy that can be read.
    async fn with_days(&self, rows: Vec<ListedUser>) -> StoreResult<Vec<RebuiltUser>> {
        let incarnations: Vec<_> = rows.iter().map(|row| row.tip.incarnation).collect();
        let mut archive = self
            .sql
            .archived_among(&incarnations, self.users.first_counted_month())
            .await?;
        let mut rebuilt = Vec::with_capacity(rows.len());
        for row in rows {
            let Some(Ok(record)) = row.record.map(|copy| copy.read()) else {
                tracing::warn!(user = %row.user, "left out: SQL has no copy of their record");
                continue;
            };
            let archived = archive.remove(&record.incarnation).unwrap_or_default();
            let counted_days = self.counted_days(&record, archived);
            // The row's version lets the user's next commit follow on from it.
            let version = row.tip.version.unwrap_or_else(Version::random);
            rebuilt.push(RebuiltUser {
                user: row.user,
                version,
                record,
                counted_days,
            });
        }
        Ok(rebuilt)
    }

    /// `archived` has the archive's rows of each track, whether or not the record counts them.
    fn counted_days(
        &self,
        record: &Record,
        mut archived: HashMap<TrackId, Vec<(Month, Marks)>>,
    ) -> Vec<(TrackId, Day)> {
        // Every row of a shelved track counts.
        archived.retain(|track, _| record.has_track(*track) || record.shelf.is_some());
        for track in record.each_track() {
            let open = &track.user.history;
            let months = archived.entry(track.track).or_default();
            months.retain(|(month, _)| *month >= track.forgotten.until && !open.is_open(*month));
            months.extend(open.months());
        }
        let mut counted = Vec::new();
        for (track, months) in archived {
            let days = self
                .users
                .counted_days(record, &History::new(Summary::default(), months));
            counted.extend(days.into_iter().map(|day| (track, day)));
        }
        counted
    }

    async fn write_piece(&self, shard: Shard, filling: &mut Filling) -> StoreResult<()> {
        let piece = std::mem::take(&mut filling.waiting);
        if piece.is_empty() {
            return Ok(());
        }
        // SQL first: a piece that is written again gives out the same numbers.
        let users = piece.iter().map(|rebuilt| &rebuilt.user);
        self.sql
            .store_bit_numbers(&Vec::from_iter(users.zip(filling.progress.next_bits())))
            .await?;
        filling.progress = self
            .redis
            .rebuild_users(shard, &filling.progress, &piece)
            .await?;
        Ok(())
    }

    async fn fill_idempotency_keys(&self, shards: &Shards) -> StoreResult<()> {
        let since = keys_kept_since();
        let mut after = Position::START;
        loop {
            let events = self
                .sql
                .keyed_events_since(None, since, after, ROWS_PER_PAGE)
                .await?;
            let Some(last) = events.last() else {
                return Ok(());
            };
            after = last.position;
            let users: Vec<_> = events.iter().map(|event| &event.item.user).collect();
            let rows = self.sql.listed_among(&users).await?;
            let mut requests = BTreeMap::<Shard, Vec<_>>::new();
            let now = RealTime::now();
            let items = events.iter().map(|event| &event.item);
            for event in items.filter(|event| has_live_key(event, now)) {
                let request = rows
                    .get(&event.user)
                    .and_then(|row| remembered_as(row.tip.incarnation, event));
                requests
                    .entry(Shard::of(&event.user))
                    .or_default()
                    .extend(request);
            }
            for (shard, requests) in requests {
                if let Some(filling) = shards.get(&shard) {
                    self.redis
                        .rebuild_requests(shard, &filling.progress, requests)
                        .await?;
                }
            }
        }
    }

    async fn fill_retired_ids(&self, shards: &Shards) -> StoreResult<()> {
        let mut after = None;
        loop {
            let mut ids = self.sql.retired_ids(after.as_ref(), ROWS_PER_PAGE).await?;
            let Some(last) = ids.last() else {
                return Ok(());
            };
            after = Some(last.clone());
            ids.sort_by_key(|id| id.shard);
            for of_shard in ids.chunk_by(|one, next| one.shard == next.shard) {
                let shard = of_shard[0].shard;
                if let Some(filling) = shards.get(&shard) {
                    self.redis
                        .rebuild_retired_ids(shard, &filling.progress, of_shard)
                        .await?;
                }
            }
        }
    }
}

impl Filling {
    fn lacks(&self, user: &UserId) -> bool {
        self.progress
            .last_user
            .as_ref()
            .is_none_or(|last| user > last)
    }
}
