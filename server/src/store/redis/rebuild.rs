//! Fills an empty shard, piece by piece. Each piece is one script call that also stores how far the
//! rebuild has come, so it can be killed anywhere.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daybit_shared::{Day, TrackId, wire::UserId};

use super::connection::Script;
use super::installation::{rebuilding_marker, upgraded_marker};
use super::{Redis, RememberedRequest, Shard};
use crate::store::{BitNumber, Record, RetiredId, Store, StoreResult, Version, format};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("rebuild.lua")));

/// A multiple of 8, so that each piece has whole bytes of the day bitmaps to itself.
pub(crate) const USERS_PER_PIECE: usize = 256;

pub(crate) struct RebuiltUser {
    pub(crate) user: UserId,
    pub(crate) version: Version,
    pub(crate) record: Record,
    /// The days whose bitmaps count them.
    pub(crate) counted_days: Vec<(TrackId, Day)>,
}

/// How far one shard's rebuild has come. Users go in the byte order of their ids.
#[derive(Clone, Default)]
pub(crate) struct RebuildProgress {
    next_bit: u32,
    pub(crate) last_user: Option<UserId>,
}

struct Write {
    key: String,
    /// As `rebuild.lua` spells it.
    place: String,
    bytes: Vec<u8>,
}

impl RebuildProgress {
    /// The bit numbers that the next piece's users get.
    pub(crate) fn next_bits(&self) -> impl Iterator<Item = BitNumber> + use<> {
        (self.next_bit..).map(BitNumber)
    }

    fn text(&self) -> String {
        match &self.last_user {
            Some(user) => format!("{} {user}", self.next_bit),
            None => String::new(),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (next_bit, user) = text.split_once(' ')?;
        Some(Self {
            next_bit: next_bit.parse().ok()?,
            last_user: Some(user.parse().ok()?),
        })
    }
}

impl Write {
    fn whole(key: String, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            key,
            place: "whole".into(),
            bytes: bytes.into(),
        }
    }
}

impl Redis {
    /// Marks an empty shard, so that no server takes it for a whole one. Says where to go on.
    pub(crate) async fn begin_rebuild(&self, shard: Shard) -> StoreResult<RebuildProgress> {
        let marker = self.keys.installation(shard);
        let mark = redis::cmd("SET")
            .arg(&marker)
            .arg(rebuilding_marker(&self.installation))
            .arg("NX")
            .take();
        self.background.query::<()>(&marker, &mark).await?;
        let read = redis::cmd("GET")
            .arg(self.keys.rebuild_progress(shard))
            .take();
        let text: Option<String> = self.background.query(&marker, &read).await?;
        Ok(text
            .and_then(|text| RebuildProgress::parse(&text))
            .unwrap_or_default())
    }

    /// At most [`USERS_PER_PIECE`] users, who come after those of `progress`.
    pub(crate) async fn rebuild_users(
        &self,
        shard: Shard,
        progress: &RebuildProgress,
        users: &[RebuiltUser],
    ) -> StoreResult<RebuildProgress> {
        let mut writes = Vec::new();
        let mut day_bytes = BTreeMap::<(TrackId, Day), Vec<u8>>::new();
        for ((index, rebuilt), bit) in users.iter().enumerate().zip(progress.next_bits()) {
            let RebuiltUser {
                user,
                version,
                record,
                counted_days,
            } = rebuilt;
            let bytes = format::encode_record(*version, bit, record);
            writes.push(Write::whole(self.keys.record(user), bytes));
            for (month, marks) in record.user.history.months() {
                if !marks.checked.is_empty() {
                    writes.push(Write::whole(
                        self.keys.month(user, *month),
                        marks.checked.to_redis(),
                    ));
                }
            }
            for day in counted_days {
                let bytes = day_bytes
                    .entry(*day)
                    .or_insert_with(|| vec![0; users.len().div_ceil(8)]);
                bytes[index / 8] |= 0x80 >> (index % 8);
            }
        }
        for ((track, day), bytes) in day_bytes {
            let place = (progress.next_bit / 8).to_string();
            writes.push(Write {
                key: self.keys.day(shard, track, day),
                place,
                bytes,
            });
        }
        let next = RebuildProgress {
            next_bit: progress.next_bit + users.len().next_multiple_of(8) as u32,
            last_user: users.last().map(|last| last.user.clone()),
        };
        writes.push(Write::whole(
            self.keys.bit_counter(shard),
            next.next_bit.to_string(),
        ));
        self.write_piece(shard, progress, &next, &writes).await?;
        Ok(next)
    }

    pub(crate) async fn rebuild_requests(
        &self,
        shard: Shard,
        progress: &RebuildProgress,
        requests: Vec<RememberedRequest>,
    ) -> StoreResult<()> {
        let mut writes = Vec::new();
        for request in requests {
            writes.push(Write {
                key: self.keys.idempotency(shard, &request.name),
                place: "whole".into(),
                bytes: request.value(),
            });
            writes.push(Write {
                key: self.keys.idempotency_index(shard),
                place: "index".into(),
                bytes: request.index_entry(),
            });
        }
        self.write_piece(shard, progress, progress, &writes).await
    }

    pub(crate) async fn rebuild_retired_ids(
        &self,
        shard: Shard,
        progress: &RebuildProgress,
        ids: &[RetiredId],
    ) -> StoreResult<()> {
        let writes: Vec<_> = ids
            .iter()
            .map(|id| Write::whole(self.keys.retired(id), "1"))
            .collect();
        self.write_piece(shard, progress, progress, &writes).await
    }

    pub(crate) async fn finish_rebuild(
        &self,
        shard: Shard,
        progress: &RebuildProgress,
    ) -> StoreResult<()> {
        let marker = self.keys.installation(shard);
        let write = Write::whole(marker.clone(), upgraded_marker(&self.installation));
        self.write_piece(shard, progress, progress, &[write])
            .await?;
        let forget = redis::cmd("DEL")
            .arg(self.keys.rebuild_progress(shard))
            .take();
        self.background.query(&marker, &forget).await
    }

    async fn write_piece(
        &self,
        shard: Shard,
        from: &RebuildProgress,
        to: &RebuildProgress,
        writes: &[Write],
    ) -> StoreResult<()> {
        let own_keys = [
            self.keys.installation(shard),
            self.keys.rebuild_progress(shard),
        ];
        let own_arguments = [
            rebuilding_marker(&self.installation),
            from.text(),
            to.text(),
        ];
        let mut keys: Vec<&str> = own_keys.iter().map(String::as_str).collect();
        let mut arguments: Vec<&[u8]> = own_arguments.iter().map(String::as_bytes).collect();
        for write in writes {
            keys.push(&write.key);
            arguments.push(write.place.as_bytes());
            arguments.push(&write.bytes);
        }
        if self.background.eval(&SCRIPT, &keys, &arguments).await? {
            return Ok(());
        }
        Err(Store::Redis.unavailable("another server is rebuilding it, or it was emptied again"))
    }
}
