//! Counts across users, from one bitmap per day and shard. A user is in one shard, so the shards'
//! counts add up.

use std::sync::LazyLock;

use daybit_shared::wire::Active;
use daybit_shared::{Day, TrackId};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Redis, Shard, connection::Script};
use crate::store::StoreResult;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("figures.lua")));

/// Few enough that check-ins get their turn between them.
const SHARDS_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
enum Figure {
    /// For each day, its users.
    Headcounts,
    /// The users of any day, then those of every day.
    Active,
    /// For each day, the users that it shares with the first.
    Retained,
}

impl Figure {
    fn name(self) -> &'static str {
        match self {
            Self::Headcounts => "headcounts",
            Self::Active => "active",
            Self::Retained => "retained",
        }
    }
}

impl Redis {
    /// For each day, its users.
    pub(crate) async fn headcounts(&self, track: TrackId, days: &[Day]) -> StoreResult<Vec<u64>> {
        self.figure(Figure::Headcounts, track, days).await
    }

    pub(crate) async fn active(&self, track: TrackId, days: &[Day]) -> StoreResult<Active> {
        let counts = self.figure(Figure::Active, track, days).await?;
        Ok(Active {
            any: counts[0],
            every: counts[1],
        })
    }

    /// For each day, the users that it shares with the first.
    pub(crate) async fn retained(&self, track: TrackId, days: &[Day]) -> StoreResult<Vec<u64>> {
        self.figure(Figure::Retained, track, days).await
    }

    async fn figure(&self, figure: Figure, track: TrackId, days: &[Day]) -> StoreResult<Vec<u64>> {
        let mut shards = stream::iter(Shard::all())
            .map(|shard| self.figure_in(shard, figure, track, days))
            .buffer_unordered(SHARDS_AT_ONCE);
        let mut sums = Vec::new();
        while let Some(counts) = shards.try_next().await? {
            sums.resize(counts.len(), 0);
            for (sum, count) in sums.iter_mut().zip(counts) {
                *sum += count;
            }
        }
        Ok(sums)
    }

    async fn figure_in(
        &self,
        shard: Shard,
        figure: Figure,
        track: TrackId,
        days: &[Day],
    ) -> StoreResult<Vec<u64>> {
        let mut keys = vec![self.keys.installation(shard), self.keys.scratch(shard)];
        keys.extend(days.iter().map(|day| self.keys.day(shard, track, *day)));
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        self.background.eval(&SCRIPT, &keys, &figure.name()).await
    }

    /// No bitmap of this day or a later one has been dropped.
    pub(crate) async fn figures_from(&self) -> StoreResult<Day> {
        let key = self.keys.figures_from();
        let day: Option<String> = self
            .background
            .query(&key, redis::cmd("GET").arg(&key))
            .await?;
        Ok(day.and_then(|day| day.parse().ok()).unwrap_or(Day::FIRST))
    }

    pub(crate) async fn set_figures_from(&self, day: Day) -> StoreResult<()> {
        let key = self.keys.figures_from();
        self.background
            .query(&key, redis::cmd("SET").arg(&key).arg(day.to_string()))
            .await
    }

    pub(crate) async fn drop_figures(&self, track: TrackId, days: &[Day]) -> StoreResult<()> {
        for shard in Shard::all() {
            let keys: Vec<_> = days
                .iter()
                .map(|day| self.keys.day(shard, track, *day))
                .collect();
            if let Some(first) = keys.first() {
                self.background
                    .query::<()>(first, redis::cmd("UNLINK").arg(&keys))
                    .await?;
            }
        }
        Ok(())
    }
}
