//! Counts across users, from the day bitmaps. A user's bits are in one shard, so the shards' counts
//! add up.

use std::sync::LazyLock;

use daybit_shared::{Day, TrackId};

use super::Redis;
use super::connection::Script;
use super::cursor::ShardCursor;
use super::day_bitmaps::count_field;
use super::keys::Shard;
use crate::support::store_error::StoreResult;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("figures.lua")));

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    /// The number of users on each day.
    Headcounts,
    /// Two numbers: the users who checked any of the days, and those who checked all of them.
    Active,
    /// For each day, the number of users who checked both it and the first day.
    Retained,
}

/// One shard's part of a figure.
pub(crate) struct ShardCounts {
    pub(crate) cursor: Option<ShardCursor>,
    /// `None` if one of the bitmaps does not have its expected count.
    pub(crate) counts: Option<Vec<u64>>,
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
    pub(crate) async fn count(
        &self,
        shard: Shard,
        figure: Figure,
        track: TrackId,
        days: &[Day],
    ) -> StoreResult<ShardCounts> {
        let mut keys = vec![
            self.keys.cursor(shard),
            self.keys.day_counts(shard),
            self.keys.scratch(shard),
            self.keys.nothing(shard),
        ];
        keys.extend(days.iter().map(|day| self.keys.day(shard, track, *day)));
        let mut arguments = vec![Vec::from(figure.name())];
        arguments.extend(days.iter().map(|day| count_field(track, *day).into_bytes()));
        let (cursor, counts): (Option<Vec<u8>>, _) = self
            .background
            .eval(&SCRIPT, &self.installation, &keys, &arguments)
            .await?;
        Ok(ShardCounts {
            cursor: cursor.as_deref().and_then(ShardCursor::parse),
            counts,
        })
    }
}
