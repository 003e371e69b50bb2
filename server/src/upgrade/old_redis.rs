//! Reads and cleans up Redis as formats 1 and 2 left it.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, ensure};
use daybit_shared::{DaySet, Month, MonthMarks, TrackId, wire::UserId};
use futures_util::future::try_join_all;

use super::progress::ProgressLog;
use crate::bitmaps::{KeyKind, Ownership, Redis, ScanCursor, Shard, UserKey};
use crate::support::store_error::StoreResult;

const ENTRIES_PER_READ: usize = 200;

/// The prefixes of the keys that format 3 does not use.
const OLD_KEYS: [&str; 12] = [
    "outbox",
    "d:",
    "i:",
    "key-ends",
    "x:",
    "epoch",
    "suspect",
    "rebuilt",
    "session:",
    "start-up",
    "bits",
    "figures-from",
];

pub(super) struct OldRedis(pub(super) Redis);

/// An entry of a shard's outbox, before it is decoded.
pub(super) struct RawEntry {
    pub(super) id: String,
    pub(super) bytes: Vec<u8>,
}

impl OldRedis {
    /// Fails unless Redis belongs to this database and accepts writes. It changes nothing.
    pub(super) async fn check(&self, accepts_empty: bool) -> anyhow::Result<()> {
        for status in self.0.shard_statuses().await {
            let status = status?;
            ensure!(
                status.ownership != Ownership::Foreign,
                "Redis holds another installation's data, and the upgrade needs this one's. Check \
                 both URLs"
            );
            ensure!(
                status.ownership == Ownership::Ours || accepts_empty,
                "the database has been in use, but Redis is empty, and the upgrade needs what it \
                 held. Check both URLs. If Redis was lost, first fill it with daybit 0.2's `serve \
                 --rebuild-redis`, or after release 0.1 restore a backup. To upgrade from the \
                 database alone, start once with --accept-mismatch"
            );
            // Redis refuses a script that may write whenever it would refuse the write.
            let mut probe = redis::cmd("EVAL");
            probe
                .arg("#!lua\nreturn 1")
                .arg(1)
                .arg(self.0.keys.owner(status.shard));
            self.0
                .query::<()>(status.shard, &probe)
                .await
                .context("cannot write to Redis")?;
        }
        Ok(())
    }

    /// Stops the old servers from working. They read nothing once the owner's key has changed, and
    /// format 2 commits nothing without its `epoch` key.
    pub(super) async fn shut_out_old_servers(&self) -> StoreResult<()> {
        for shard in Shard::all() {
            self.0.claim(shard).await?;
            let epoch = self.0.keys.key(shard, &["epoch"]);
            self.0
                .query::<()>(shard, redis::cmd("DEL").arg(epoch))
                .await?;
        }
        Ok(())
    }

    /// Reads the next entries of a shard's outbox, oldest first.
    pub(super) async fn entries(
        &self,
        shard: Shard,
        after: Option<&str>,
    ) -> StoreResult<Vec<RawEntry>> {
        let mut command = redis::cmd("XRANGE");
        command.arg(self.0.keys.key(shard, &["outbox"]));
        command
            .arg(after.map_or("-".into(), |id| format!("({id}")))
            .arg("+");
        command.arg("COUNT").arg(ENTRIES_PER_READ);
        let found: Vec<(String, Vec<Vec<u8>>)> = self.0.query(shard, &command).await?;
        let entry = |(id, fields): (String, Vec<Vec<u8>>)| RawEntry {
            id,
            // A commit wrote one field and its value. Any other entry is damaged, and is kept
            // whole.
            bytes: match fields.as_slice() {
                [_name, value] => value.clone(),
                _ => fields.join(&b' '),
            },
        };
        Ok(found.into_iter().map(entry).collect())
    }

    /// Reads the users' records. A user with no record is left out.
    pub(super) async fn records<'u>(
        &self,
        users: &[&'u UserId],
    ) -> StoreResult<HashMap<&'u UserId, Vec<u8>>> {
        let mut by_shard = BTreeMap::<Shard, Vec<&UserId>>::new();
        for user in users {
            by_shard.entry(Shard::of(user)).or_default().push(user);
        }
        let read = async |(shard, users): (Shard, Vec<&'u UserId>)| {
            let keys = Vec::from_iter(users.iter().map(|user| self.0.keys.record(user)));
            let values: Vec<Option<Vec<u8>>> =
                self.0.query(shard, redis::cmd("MGET").arg(keys)).await?;
            StoreResult::Ok(users.into_iter().zip(values))
        };
        let found = try_join_all(by_shard.into_iter().map(read))
            .await?
            .into_iter()
            .flatten();
        Ok(found
            .filter_map(|(user, bytes)| Some((user, bytes?)))
            .collect())
    }

    /// The default track's checked days in each of these months, where it has a bitmap.
    pub(super) async fn bitmaps(
        &self,
        user: &UserId,
        months: &[(Month, MonthMarks)],
    ) -> StoreResult<Vec<Option<DaySet>>> {
        let key =
            |(month, _): &(Month, MonthMarks)| self.0.keys.month(user, TrackId::DEFAULT, *month);
        let keys = Vec::from_iter(months.iter().map(key));
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let mut command = redis::cmd("MGET");
        let bitmaps: Vec<Option<Vec<u8>>> =
            self.0.query(Shard::of(user), command.arg(keys)).await?;
        let days = months.iter().zip(bitmaps);
        let days = days.map(|((month, _), bytes)| Some(DaySet::from_redis(&bytes?, *month)));
        Ok(days.collect())
    }

    /// Returns one page of the users who have a record, and the cursor of the next page.
    pub(super) async fn scan_users(
        &self,
        cursor: ScanCursor,
    ) -> StoreResult<(Vec<UserId>, Option<ScanCursor>)> {
        let page = self.0.scan(cursor).await?;
        let keys = page
            .keys
            .iter()
            .filter_map(|(_, name)| UserKey::parse(name));
        let records = keys.filter(|key| key.kind == KeyKind::Record);
        Ok((records.map(|key| key.user).collect(), page.next))
    }

    /// Deletes the keys in `OLD_KEYS`. Records and month bitmaps stay, and the rebuild of Redis
    /// replaces or removes them.
    pub(super) async fn delete_old_keys(&self) -> StoreResult<()> {
        let mut progress = ProgressLog::of("looking through Redis for old keys");
        let mut next = Some(ScanCursor::START);
        while let Some(cursor) = next {
            let page = self.0.scan(cursor).await?;
            let is_old = |name: &str| OLD_KEYS.iter().any(|start| name.starts_with(start));
            let delete = async |(shard, name): &(Shard, String)| {
                let key = self.0.keys.key(*shard, &[name]);
                self.0
                    .query::<()>(*shard, redis::cmd("UNLINK").arg(key))
                    .await
            };
            try_join_all(
                page.keys
                    .iter()
                    .filter(|(_, name)| is_old(name))
                    .map(delete),
            )
            .await?;
            progress.add(page.keys.len());
            next = page.next;
        }
        Ok(())
    }
}
