//! Counts across users, from one bitmap per day and shard. A user is in one shard, so the shards' counts add up.

use std::sync::LazyLock;

use daybit_shared::Day;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Redis, Shard, connection::Script};
use crate::store::error::StoreResult;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("figures.lua")));

/// Few enough that check-ins get their turn between them.
const SHARDS_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    /// For each day, its users.
    Headcounts,
    /// The users of any day, then those of every day.
    Active,
    /// For each day, the users that it shares with the first.
    Retained,
}

impl Redis {
    pub(crate) async fn figure(&self, figure: Figure, days: &[Day]) -> StoreResult<Vec<u64>> {
        let (name, length) = match figure {
            Figure::Headcounts => ("headcounts", days.len()),
            Figure::Active => ("active", 2),
            Figure::Retained => ("retained", days.len()),
        };
        let count_in = |shard| async move {
            let mut keys = vec![self.keys.installation(shard), self.keys.scratch(shard)];
            keys.extend(days.iter().map(|day| self.keys.day(shard, *day)));
            let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
            self.background
                .eval::<Vec<u64>>(&SCRIPT, &keys, &name)
                .await
        };
        let add = |sums: Vec<u64>, counts: Vec<u64>| async move {
            Ok(sums.iter().zip(counts).map(|(a, b)| a + b).collect())
        };
        stream::iter(Shard::all())
            .map(count_in)
            .buffer_unordered(SHARDS_AT_ONCE)
            .try_fold(vec![0; length], add)
            .await
    }

    /// The day before which bitmaps have been dropped. Raising `stats.days` does not bring them back.
    pub(crate) async fn figures_from(&self) -> StoreResult<Option<Day>> {
        let key = self.keys.figures_from();
        let day: Option<String> = self
            .background
            .query(&key, redis::cmd("GET").arg(&key))
            .await?;
        Ok(day.and_then(|day| day.parse().ok()))
    }

    /// Drops the bitmaps from `first` up to, but not including, `kept`.
    pub(crate) async fn drop_figures(&self, first: Day, kept: Day) -> StoreResult<()> {
        for shard in Shard::all() {
            let keys: Vec<_> = first
                .through(kept.plus(-1))
                .map(|day| self.keys.day(shard, day))
                .collect();
            self.background
                .query::<()>(&keys[0], redis::cmd("UNLINK").arg(&keys))
                .await?;
        }
        Ok(())
    }

    pub(crate) async fn set_figures_from(&self, kept: Day) -> StoreResult<()> {
        let key = self.keys.figures_from();
        self.background
            .query(&key, redis::cmd("SET").arg(&key).arg(kept.to_string()))
            .await
    }
}
