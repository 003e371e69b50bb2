//! Keeps the data that the upgrade cannot convert in the table `upgrade_leftovers`, and logs it.

use std::collections::HashSet;

use daybit_shared::wire::UserId;

use crate::db::{Db, Sql};
use crate::support::store_error::StoreResult;

#[derive(Clone, Copy)]
pub(super) enum Reason {
    DamagedEvent,
    DamagedEntry,
    DamagedRecord,
    DamagedTrack,
    PartOfArchive,
    /// An entry that was made on a record which lacked some of SQL's writes, as after a failover.
    Fork,
    /// An entry whose events were to fill the gap in an adopted user's ledger.
    PastRestored,
}

pub(super) struct Leftover<'a> {
    pub(super) reason: Reason,
    pub(super) shard: u32,
    /// An outbox entry's id, or else a description of the data.
    pub(super) name: String,
    pub(super) user: Option<&'a str>,
    pub(super) bytes: &'a [u8],
}

impl Reason {
    /// The reason's stored name, and its explanation for the log.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::DamagedEvent => ("damaged_event", "an old event cannot be read"),
            Self::DamagedEntry => ("damaged_entry", "an entry of the old outbox cannot be read"),
            Self::DamagedRecord => ("damaged_record", "a user's record cannot be read"),
            Self::DamagedTrack => ("damaged_track", "an ended track cannot be read"),
            Self::PartOfArchive => (
                "part_of_archive",
                "a user's archived months do not add up, and now read as no longer kept",
            ),
            Self::Fork => (
                "fork",
                "a write that Redis had does not follow from what the database has",
            ),
            Self::PastRestored => (
                "past_restored",
                "a restore of an adopted user's past was not finished",
            ),
        }
    }
}

impl Leftover<'_> {
    pub(super) async fn keep(self, db: &mut Db<'_>) -> StoreResult<()> {
        const INSERT: &str = "INSERT INTO upgrade_leftovers {ROWS} ON CONFLICT DO NOTHING";
        let (reason, explanation) = self.reason.words();
        tracing::warn!(
            user = self.user,
            shard = self.shard,
            name = self.name,
            "{explanation}; it is kept in the table upgrade_leftovers"
        );
        let row = [
            ("reason", reason.into()),
            ("shard", self.shard.into()),
            ("entry_id", self.name.as_str().into()),
            ("user_id", self.user.into()),
            ("bytes", Some(self.bytes).into()),
        ];
        db.insert(INSERT, &[row]).await?;
        Ok(())
    }
}

/// The users whose history in Redis has diverged from their ledger.
pub(super) async fn forked_users(sql: &Sql) -> StoreResult<HashSet<UserId>> {
    const SELECT: &str = "SELECT DISTINCT user_id FROM upgrade_leftovers WHERE reason = 'fork'";
    let rows = sql.read(async |db| db.statement(SELECT).rows().await);
    rows.await?.iter().map(|row| row.get("user_id")).collect()
}

/// Counts the leftovers, including those that an earlier attempt or the old release has kept.
pub(super) async fn count(sql: &Sql) -> StoreResult<u64> {
    const COUNT: &str = "SELECT COUNT(*) AS kept FROM upgrade_leftovers";
    sql.read(async |db| db.statement(COUNT).row().await?.get("kept"))
        .await
}
