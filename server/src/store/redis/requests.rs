//! What idempotency keys leave behind.
//!
//! None has a TTL, because a `volatile-*` policy evicts what has one. Each holds its own end, and
//! an index for each shard finds those that have ended.

use std::sync::LazyLock;

use daybit_shared::{Timestamp, wire::UserId};

use super::{Redis, Shard, connection::Script};
use crate::store::StoreResult;

static FORGET: LazyLock<Script> =
    LazyLock::new(|| Script::new(include_str!("forget_requests.lua")));

const FINGERPRINT_BYTES: usize = 16;
const REQUESTS_PER_SWEEP: usize = 1000;

/// The name and the fingerprint are digests.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RememberedRequest {
    pub(crate) name: String,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) ends_at: Timestamp,
}

pub(crate) type Fingerprint = [u8; FINGERPRINT_BYTES];

pub(crate) struct StoredRequest {
    pub(crate) fingerprint: Fingerprint,
    /// `None` for one of format 1, which has a TTL instead.
    pub(crate) ends_at: Option<Timestamp>,
}

impl RememberedRequest {
    pub(super) fn value(&self) -> Vec<u8> {
        [&self.fingerprint[..], &self.ends_at.seconds().to_be_bytes()].concat()
    }

    /// As the scripts take it: the score, a space, and the member.
    pub(super) fn index_entry(&self) -> Vec<u8> {
        format!("{} {}", self.ends_at.seconds(), self.name).into()
    }
}

impl StoredRequest {
    fn read(value: &[u8]) -> Option<Self> {
        let (fingerprint, end) = value.split_first_chunk()?;
        let seconds = end.try_into().ok().map(i64::from_be_bytes);
        Some(Self {
            fingerprint: *fingerprint,
            ends_at: seconds.map(Timestamp::from_seconds),
        })
    }
}

impl Redis {
    /// Under the first of these names that has one. It may have ended.
    pub(crate) async fn stored_request(
        &self,
        user: &UserId,
        names: &[&str],
    ) -> StoreResult<Option<StoredRequest>> {
        let shard = Shard::of(user);
        let keys = names.iter().map(|name| self.keys.idempotency(shard, name));
        let values = self.get(user, keys.collect()).await?;
        let mut found = values.iter().flatten();
        Ok(found.find_map(|value| StoredRequest::read(value)))
    }

    pub(crate) async fn forget_ended_requests(&self, now: Timestamp) -> StoreResult<()> {
        for shard in Shard::all() {
            while self.forget_some_requests(shard, now).await? == REQUESTS_PER_SWEEP {}
        }
        Ok(())
    }

    /// Returns how many had ended.
    async fn forget_some_requests(&self, shard: Shard, now: Timestamp) -> StoreResult<usize> {
        let index = self.keys.idempotency_index(shard);
        let mut ended = redis::cmd("ZRANGEBYSCORE");
        ended.arg(&index).arg("-inf").arg(now.seconds());
        ended.arg("LIMIT").arg(0).arg(REQUESTS_PER_SWEEP);
        let names: Vec<String> = self.background.query(&index, &ended).await?;
        if names.is_empty() {
            return Ok(0);
        }

        let mut keys = vec![index];
        keys.extend(names.iter().map(|name| self.keys.idempotency(shard, name)));
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let arguments = (now.seconds(), &names);
        self.background
            .eval::<()>(&FORGET, &keys, &arguments)
            .await?;
        Ok(names.len())
    }
}
