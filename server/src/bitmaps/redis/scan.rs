//! Scans all of the installation's keys, on every primary.

use std::fmt;

use super::Redis;
use super::connection::Script;
use super::keys::Shard;
use crate::support::store_error::StoreResult;

const KEYS_PER_SCAN: u32 = 500;

/// A place in a scan of every primary.
#[derive(Clone, Copy)]
pub(crate) struct ScanCursor {
    /// The primary that holds this shard is being scanned.
    shard: Shard,
    position: u64,
    /// A bit for each shard in which a key has been found, so that its primary is not scanned
    /// again. Not all hosts say which node holds which shard.
    seen_shards: u64,
}

pub(crate) struct ScanPage {
    /// Each key's shard, and the rest of its name.
    pub(crate) keys: Vec<(Shard, String)>,
    pub(crate) next: Option<ScanCursor>,
}

impl ScanCursor {
    pub(crate) const START: Self = Self {
        shard: Shard::FIRST,
        position: 0,
        seen_shards: 0,
    };

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (shard, rest) = text.split_once('-')?;
        let (position, seen_shards) = rest.split_once('-')?;
        Some(Self {
            shard: Shard::all().nth(shard.parse().ok()?)?,
            position: position.parse().ok()?,
            seen_shards: seen_shards.parse().ok()?,
        })
    }

    fn on_next_primary(self) -> Option<Self> {
        let is_left =
            |shard: &Shard| *shard > self.shard && self.seen_shards >> shard.index() & 1 == 0;
        let shard = Shard::all().find(is_left)?;
        Some(Self { shard, ..self })
    }
}

impl fmt::Display for ScanCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.shard, self.position, self.seen_shards)
    }
}

impl Redis {
    /// The cutoff months of the last complete archive pass.
    pub(crate) async fn archived_cutoff(&self) -> StoreResult<Option<String>> {
        let key = self.keys.archived();
        self.query(Shard::FIRST, redis::cmd("GET").arg(key)).await
    }

    pub(crate) async fn set_archived_cutoff(&self, cutoff: &str) -> StoreResult<()> {
        let script = Script::new(include_str!("note_archived.lua"));
        let keys = [self.keys.cursor(Shard::FIRST), self.keys.archived()];
        self.background
            .eval(&script, &self.installation, &keys, &[cutoff.into()])
            .await
    }

    pub(crate) async fn has_key(&self, shard: Shard, key: &str) -> StoreResult<bool> {
        self.query(shard, redis::cmd("EXISTS").arg(key)).await
    }

    pub(crate) async fn scan(&self, mut cursor: ScanCursor) -> StoreResult<ScanPage> {
        let mut command = redis::cmd("SCAN");
        command.arg(cursor.position);
        command.arg("MATCH").arg(self.keys.pattern_of_all());
        command.arg("COUNT").arg(KEYS_PER_SCAN);
        let (position, names): (u64, Vec<Vec<u8>>) = self.query(cursor.shard, &command).await?;

        let keys = Vec::from_iter(names.iter().filter_map(|name| self.keys.split(name)));
        cursor.position = position;
        for (shard, _) in &keys {
            cursor.seen_shards |= 1 << shard.index();
        }
        let next = match position {
            0 if self.background.is_cluster() => cursor.on_next_primary(),
            0 => None,
            _ => Some(cursor),
        };
        Ok(ScanPage { keys, next })
    }
}
