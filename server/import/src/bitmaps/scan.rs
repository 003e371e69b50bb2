//! Walks the keys of the other Redis.

use std::{ops::Range, time::Duration};

use redis::{AsyncConnectionConfig, RedisResult, aio::MultiplexedConnection};

use super::pattern::{Pattern, name_of};

const KEYS_PER_SCAN: u32 = 1000;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// `SCAN` starts at this cursor, and returns it when it is done.
const FIRST_CURSOR: u64 = 0;

pub(super) struct Entry {
    pub(super) key: Vec<u8>,
    /// The bytes that were asked for. An error for a key that holds no string.
    pub(super) value: RedisResult<Vec<u8>>,
}

pub(super) struct Scanner<'p> {
    connection: MultiplexedConnection,
    pattern: &'p Pattern,
    /// `None` once every key has been seen.
    cursor: Option<u64>,
}

impl Entry {
    pub(super) fn name(&self) -> String {
        String::from_utf8_lossy(name_of(&self.key)).into()
    }
}

impl<'p> Scanner<'p> {
    pub(super) async fn connect(url: &str, pattern: &'p Pattern) -> RedisResult<Self> {
        let config = AsyncConnectionConfig::new().set_response_timeout(Some(ANSWER_TIMEOUT));
        let connection = redis::Client::open(url)?
            .get_multiplexed_async_connection_with_config(&config)
            .await?;
        Ok(Self {
            connection,
            pattern,
            cursor: Some(FIRST_CURSOR),
        })
    }

    pub(super) fn rewind(&mut self) {
        self.cursor = Some(FIRST_CURSOR);
    }

    /// Some of the keys that fit the pattern, with their first bytes. An empty page need not be the
    /// last.
    pub(super) async fn next_page(&mut self, bytes: usize) -> RedisResult<Option<Vec<Entry>>> {
        let Some(cursor) = self.cursor else {
            return Ok(None);
        };
        let (next_cursor, mut keys): (u64, Vec<Vec<u8>>) = redis::cmd("SCAN")
            .arg(cursor)
            .arg("MATCH")
            .arg(&self.pattern.glob)
            .arg("COUNT")
            .arg(KEYS_PER_SCAN)
            .query_async(&mut self.connection)
            .await?;
        self.cursor = (next_cursor != FIRST_CURSOR).then_some(next_cursor);
        keys.retain(|key| self.pattern.fits(key));
        self.read(keys, 0..bytes).await.map(Some)
    }

    pub(super) async fn read(
        &mut self,
        keys: Vec<Vec<u8>>,
        bytes: Range<usize>,
    ) -> RedisResult<Vec<Entry>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let mut pipeline = redis::pipe();
        pipeline.ignore_errors();
        for key in &keys {
            pipeline.getrange(key, bytes.start.cast_signed(), bytes.end.cast_signed() - 1);
        }
        let values: Vec<RedisResult<Vec<u8>>> = pipeline.query_async(&mut self.connection).await?;
        let entries = keys
            .into_iter()
            .zip(values)
            .map(|(key, value)| Entry { key, value });
        Ok(entries.collect())
    }
}
