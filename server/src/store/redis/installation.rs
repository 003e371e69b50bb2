//! Whether this is the right Redis, and fit for use.
//!
//! An emptied Redis looks like a world of new users. So every shard holds the id that SQL holds, and reads check it.

use futures_util::future::try_join_all;

use super::{Redis, Shard};
use crate::store::error::{StoreError, StoreResult};

pub(super) fn mismatch() -> StoreError {
    StoreError::redis(
        "it does not hold this installation's data: it was emptied, or it is another installation's",
    )
}

impl Redis {
    /// The installation id in each shard.
    pub(crate) async fn installations(&self) -> StoreResult<Vec<Option<String>>> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            self.background
                .query(&key, redis::cmd("GET").arg(&key))
                .await
        }))
        .await
    }

    pub(crate) async fn claim(&self) -> StoreResult<()> {
        try_join_all(Shard::all().map(async |shard| {
            let key = self.keys.installation(shard);
            self.background
                .query::<()>(&key, redis::cmd("SET").arg(&key).arg(&*self.installation))
                .await
        }))
        .await
        .map(drop)
    }

    /// Fails if a check-in would: a shard is unreachable, emptied, read-only or out of memory.
    pub(crate) async fn check_writable(&self) -> StoreResult<()> {
        try_join_all(Shard::all().map(async |shard| {
            // Redis takes a script without `no-writes` for a write, and refuses it when it would refuse one.
            let key = self.keys.installation(shard);
            let probe = redis::cmd("EVAL")
                .arg("#!lua\nreturn redis.call('GET', KEYS[1])")
                .arg(1)
                .arg(&key)
                .take();
            let found: Option<String> = self.background.query(&key, &probe).await?;
            if found.as_deref() == Some(&self.installation) {
                Ok(())
            } else {
                Err(mismatch())
            }
        }))
        .await
        .map(drop)
    }

    /// Settings under which Redis can lose what it has acknowledged.
    pub(crate) async fn weaknesses(&self) -> Vec<String> {
        const WANTED: [(&str, &str); 3] = [
            ("appendonly", "yes"),
            ("appendfsync", "always"),
            ("maxmemory-policy", "noeviction"),
        ];
        let (key, mut found) = (self.keys.installation(Shard::default()), Vec::new());
        for (name, wanted) in WANTED {
            match self
                .background
                .query::<(String, String)>(&key, redis::cmd("CONFIG").arg("GET").arg(name))
                .await
            {
                Ok((_, value)) if value == wanted => {}
                Ok((_, value)) => found.push(format!("{name} is {value}, not {wanted}")),
                Err(_) => found.push(format!("{name} cannot be read, and should be {wanted}")),
            }
        }
        found
    }
}
