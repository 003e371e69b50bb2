//! Opens the stores at start-up. It waits for any that are not up yet, upgrades their data, and
//! checks that they belong to the same installation.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::transient_errors::unavailable_store;
use crate::app::Stores;
use crate::backup::{BackupFolder, Sources};
use crate::bitmaps::{ChildRedis, Ownership, Persistence, RedisAddress, Target};
use crate::config::Config;
use crate::db::{DatabaseUrl, Installation, Sql};
use crate::support::data_dir::make_private;
use crate::support::secrets::secret_files_in_use;
use crate::upgrade::Upgrade;
use crate::zones::Zones;

const PAUSE: Duration = Duration::from_millis(500);
const REPORT_EVERY: Duration = Duration::from_secs(30);

pub(super) struct StoreOptions<'a> {
    pub(super) data_dir: &'a Path,
    /// `None` keeps the backups in the data folder.
    pub(super) backup_dir: Option<&'a Path>,
    pub(super) database_url: DatabaseUrl,
    /// `None` starts a child Redis.
    pub(super) redis: Option<Target>,
    pub(super) accepts_mismatch: bool,
    pub(super) config: &'a Config,
    pub(super) zones: &'static Zones,
}

impl StoreOptions<'_> {
    /// Opens both stores. Like a job, this can be cancelled at any point. The child Redis stops when
    /// it is dropped.
    pub(super) async fn open(&self) -> anyhow::Result<(Stores, Option<ChildRedis>)> {
        let backup_folder = BackupFolder::open(self.backup_dir, self.data_dir)?;
        let sql = Arc::new(Sql::new(&self.database_url));
        retry_until_up(async || self.database_url.check_usable().await).await?;
        let sqlite_file = retry_until_up(async || Ok(sql.file().await?)).await?;
        // These may be older than this process, which makes its own files private.
        if let Some(file) = &sqlite_file {
            for ending in ["", "-wal", "-shm"] {
                make_private(Path::new(&format!("{file}{ending}")));
            }
        }

        if sqlite_file.is_some() {
            backup_folder.lock()?;
        }
        let old_log = ChildRedis::log_folder(self.data_dir);
        let has_old_log = self.redis.is_none() && old_log.exists();
        let persistence = if has_old_log {
            Persistence::Log
        } else {
            Persistence::Snapshot
        };
        let (mut target, mut child) = self.redis(persistence).await?;
        let installation =
            retry_until_up(async || self.upgrade_and_check(&sql, &target, &backup_folder).await)
                .await?;
        if has_old_log {
            drop(child);
            fs::remove_dir_all(&old_log).context("cannot remove Redis's old log")?;
            (target, child) = self.redis(Persistence::Snapshot).await?;
        }
        ChildRedis::delete_snapshots(self.data_dir).context("cannot remove Redis's snapshot")?;
        let backup_sources = Sources {
            secret_files: secret_files_in_use(),
            data_dir: self.data_dir.into(),
            sqlite_file: sqlite_file.map(Into::into),
            backup_dir: backup_folder.path.clone(),
        };
        backup_sources.write()?;
        let stores = Stores {
            sql,
            redis: self.address(target, &installation),
            installation,
            backup_folder,
            backup_sources,
        };
        Ok((stores, child))
    }

    async fn redis(
        &self,
        persistence: Persistence,
    ) -> anyhow::Result<(Target, Option<ChildRedis>)> {
        if let Some(target) = &self.redis {
            return Ok((target.clone(), None));
        }
        let child = ChildRedis::start(self.data_dir, persistence).await?;
        Ok((child.target.clone(), Some(child)))
    }

    fn address(&self, target: Target, installation: &Installation) -> RedisAddress {
        RedisAddress {
            target,
            prefix: self.config.redis_prefix.clone(),
            installation: installation.id.clone(),
        }
    }

    async fn upgrade_and_check(
        &self,
        sql: &Sql,
        target: &Target,
        backups: &BackupFolder,
    ) -> anyhow::Result<Installation> {
        let upgrade = Upgrade {
            sql,
            target,
            config: self.config,
            zones: self.zones,
            accepts_empty_redis: self.accepts_mismatch,
        };
        upgrade.run().await?;
        let installation = sql.installation().await?;
        match self
            .check_owner(&self.address(target.clone(), &installation))
            .await
        {
            // Only a database that has started before may go on without Redis. A new one waits,
            // since only Redis can show that it is the wrong database.
            Err(error) if installation.is_claimed && unavailable_store(&error).is_some() => {
                tracing::warn!(error = format!("{error:#}"), "starting without Redis");
            }
            checked => checked?,
        }
        if !installation.is_claimed {
            self.check_no_backups(backups)?;
            backups.inherit_cut_offs(&installation.id)?;
            sql.mark_claimed().await?;
        }
        Ok(installation)
    }

    /// Refuses a new database beside the backups of another, which has probably been lost.
    fn check_no_backups(&self, backups: &BackupFolder) -> anyhow::Result<()> {
        if let Some(newest) = backups.newest_file()?.filter(|_| !self.accepts_mismatch) {
            bail!(
                "the database is new, but there are backups of an earlier one. Check \
                 --database-url, or run `daybit restore` with {}. To go on with this database, \
                 start once with --accept-mismatch",
                newest.display()
            );
        }
        Ok(())
    }

    /// Refuses a Redis that holds another installation's data. Otherwise a lost or mistyped
    /// database would show every user as new, and would empty Redis too.
    async fn check_owner(&self, address: &RedisAddress) -> anyhow::Result<()> {
        let redis = address.connect().await?;
        for found in redis.shard_statuses().await {
            let found = found?;
            if found.ownership != Ownership::Foreign {
                continue;
            }
            ensure!(
                self.accepts_mismatch,
                "Redis holds another installation's data: the database is new, or is not the one \
                 that goes with it. Check both URLs, or restore a backup of the database. To go on \
                 with this database and discard what Redis holds, start once with --accept-mismatch"
            );
            redis.discard(found.shard).await?;
            redis.claim(found.shard).await?;
        }
        Ok(())
    }
}

/// Retries for as long as the error says that a store may still come up, as after a power cut.
pub(super) async fn retry_until_up<T>(
    attempt: impl AsyncFn() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut last_report: Option<Instant> = None;
    loop {
        let error = match attempt().await {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        let Some(store) = unavailable_store(&error) else {
            return Err(error);
        };
        if last_report.is_none_or(|at| at.elapsed() >= REPORT_EVERY) {
            tracing::warn!(error = format!("{error:#}"), "waiting for {store}");
            last_report = Some(Instant::now());
        }
        tokio::time::sleep(PAUSE).await;
    }
}
