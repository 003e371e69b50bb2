//! Moves a shard's cursor along the change log, with `advance.lua`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daybit_shared::{Day, TrackId, wire::UserId};

use super::Redis;
use super::connection::Script;
use super::cursor::ShardCursor;
use super::day_bitmaps::{DayBit, count_field};
use super::keys::Shard;
use crate::db::{BatchId, Position};
use crate::support::store_error::StoreResult;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("advance.lua")));

/// What has changed in one shard since its cursor.
pub(crate) struct Advance<'a> {
    pub(crate) shard: Shard,
    pub(crate) from: &'a ShardCursor,
    pub(crate) to: BatchId,
    /// Each user, with the last batch that changed them.
    pub(crate) users: BTreeMap<&'a UserId, Position>,
    /// Each day's bit flips, oldest first, with the new value of each bit.
    pub(crate) flips: BTreeMap<(TrackId, Day), Vec<(DayBit, bool)>>,
    /// A user with a damaged record was erased. Only a rebuild of the shard can remove their days.
    pub(crate) has_unknown_days: bool,
}

/// Whether a user with no record in Redis stops an advance. SQL answers for such a user, so both
/// choices are safe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfAbsent {
    Report,
    Pass,
}

pub(crate) enum AdvanceResult<'a> {
    Moved,
    /// The records of these users lack a write. Nothing was changed.
    Lacking(Vec<&'a UserId>),
    /// Another server has moved the cursor, or Redis has lost it.
    Overtaken,
}

impl Advance<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.users.is_empty() && self.flips.is_empty() && !self.has_unknown_days
    }
}

impl Redis {
    pub(crate) async fn advance<'a>(
        &self,
        advance: &Advance<'a>,
        if_absent: IfAbsent,
    ) -> StoreResult<AdvanceResult<'a>> {
        let shard = advance.shard;
        let new_cursor = ShardCursor {
            batch: advance.to,
            applied_since: Vec::new(),
            ..*advance.from
        };
        let positions = advance.users.values();

        let mut keys = vec![self.keys.cursor(shard), self.keys.day_counts(shard)];
        keys.extend(advance.users.keys().map(|user| self.keys.record(user)));
        let mut arguments = vec![
            advance.from.to_bytes(),
            new_cursor.to_bytes(),
            vec![b'0' + u8::from(if_absent == IfAbsent::Report)],
            Vec::from_iter(positions.flat_map(|position| position.0.to_be_bytes())),
        ];
        for (&(track, day), flips) in &advance.flips {
            keys.push(self.keys.day(shard, track, day));
            arguments.push(count_field(track, day).into_bytes());
            arguments.push(packed(flips));
        }

        let lacking: Option<Vec<usize>> = self
            .background
            .eval(&SCRIPT, &self.installation, &keys, &arguments)
            .await?;
        Ok(match lacking {
            None => AdvanceResult::Overtaken,
            Some(indexes) if indexes.is_empty() => AdvanceResult::Moved,
            Some(indexes) => {
                let users = Vec::from_iter(advance.users.keys().copied());
                AdvanceResult::Lacking(indexes.into_iter().map(|index| users[index]).collect())
            }
        })
    }
}

fn packed(flips: &[(DayBit, bool)]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(flips.len() * 5);
    for (bit, is_counted) in flips {
        bytes.extend(bit.offset.to_be_bytes());
        bytes.push(u8::from(*is_counted));
    }
    bytes
}
