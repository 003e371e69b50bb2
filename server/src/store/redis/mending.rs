//! Writes that no commit can make, for mending a user.

use std::sync::LazyLock;

use daybit_shared::{Month, wire::UserId};

use super::{Redis, connection::Script};
use crate::store::{Head, RetiredId, StoreResult, format};

/// Deletes KEYS[1] if it is no string, or is still ARGV[1].
static DISCARD: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "#!lua flags=allow-oom\n\
         local found = redis.pcall('GET', KEYS[1])\n\
         if type(found) == 'table' or found == ARGV[1] then redis.call('DEL', KEYS[1]) end",
    )
});

/// Deletes KEYS[2] if the record at KEYS[1] still has the tag ARGV[1].
static DELETE_MONTH: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "#!lua flags=allow-oom\n\
         if redis.call('GETRANGE', KEYS[1], 0, 8) == ARGV[1] then redis.call('DEL', KEYS[2]) end",
    )
});

impl Redis {
    /// Does nothing if the record is no longer the one that was read.
    pub(crate) async fn delete_month(
        &self,
        user: &UserId,
        read: Option<Head>,
        month: Month,
    ) -> StoreResult<()> {
        let record = self.keys.record(user);
        let bitmap = self.keys.month(user, month);
        let tag = read.map(format::expected_tag).unwrap_or_default();
        self.background
            .eval(&DELETE_MONTH, &[&record, &bitmap], &tag)
            .await
    }

    /// Deletes the user's record if it cannot be read, and never one that can.
    pub(crate) async fn discard_unreadable_record(&self, user: &UserId) -> StoreResult<()> {
        let key = self.keys.record(user);
        // Unlike GET, MGET takes a value of another type for none.
        let found: Vec<Option<Vec<u8>>> = self
            .background
            .query(&key, redis::cmd("MGET").arg(&key))
            .await?;
        let bytes = found.into_iter().flatten().next().unwrap_or_default();
        if format::decode_record(&bytes).is_ok() {
            return Ok(());
        }
        self.background.eval(&DISCARD, &[&key], &bytes).await
    }

    pub(crate) async fn retire(&self, id: &RetiredId) -> StoreResult<()> {
        let key = self.keys.retired(id);
        self.background
            .query(&key, redis::cmd("SET").arg(&key).arg(1))
            .await
    }
}
