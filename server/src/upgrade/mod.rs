//! The upgrade from formats 1 and 2, and all the code that knows those formats. Only start-up calls
//! it.
//!
//! In those formats Redis was the source of truth, and each shard had an outbox of writes on their
//! way to SQL. So the upgrade shuts the old servers out, applies the writes that SQL still lacks,
//! and converts each user. Its progress can always be read from the tables, so it can be killed at
//! any point and started again.

mod database;
mod erasures;
mod events;
mod formats;
mod leftovers;
mod old_redis;
mod old_users;
mod outbox;
mod progress;
mod rules;
mod users;

use std::time::Duration;

use anyhow::{Context, bail, ensure};

use self::old_redis::OldRedis;
use crate::bitmaps::{Redis, Target};
use crate::config::Config;
use crate::db::{InstallationId, SchemaVersion, Sql};
use crate::support::store_error::StoreResult;
use crate::zones::Zones;

const FORMAT_1: SchemaVersion = SchemaVersion(1);
/// The version at which the database has the tables of both the old and the new format.
const UPGRADING: SchemaVersion = SchemaVersion(16);

/// Longer than an old server waits for a command.
const TIME_FOR_COMMITS_IN_FLIGHT: Duration = Duration::from_secs(2);

pub(crate) struct Upgrade<'a> {
    pub(crate) sql: &'a Sql,
    pub(crate) target: &'a Target,
    pub(crate) config: &'a Config,
    pub(crate) zones: &'static Zones,
    /// Whether to upgrade from SQL's copies of the users alone if Redis is empty.
    pub(crate) accepts_empty_redis: bool,
}

impl Upgrade<'_> {
    /// Leaves the database in the latest format, whichever it was in.
    pub(crate) async fn run(&self) -> anyhow::Result<()> {
        self.require_own_tables().await?;
        match self.version().await? {
            SchemaVersion::LATEST => {}
            SchemaVersion::EMPTY => self.migrate(SchemaVersion::LATEST).await?,
            _ => database::exclusively(self.sql, self.convert()).await?,
        }
        let converted = rules::convert(self.sql).await;
        converted.context("cannot bring the stored rules up to date")
    }

    async fn require_own_tables(&self) -> anyhow::Result<()> {
        let table = self.sql.foreign_table().await;
        let Some(table) = table.context("cannot read the database")? else {
            return Ok(());
        };
        let advice = if self.sql.is_sqlite() {
            "Give daybit a file of its own"
        } else {
            "Give daybit a database of its own, or a schema: run `CREATE SCHEMA daybit`, and add \
             `options=-csearch_path%3Ddaybit` to --database-url"
        };
        bail!("the database already has another program's table `{table}`. {advice}")
    }

    async fn version(&self) -> anyhow::Result<SchemaVersion> {
        let version = self.sql.schema_version().await;
        let version = version.context("cannot read the database")?;
        ensure!(
            version <= SchemaVersion::LATEST,
            "the database was written by a newer daybit"
        );
        Ok(version)
    }

    async fn migrate(&self, target: SchemaVersion) -> anyhow::Result<()> {
        let migrated = self.sql.migrate(target).await;
        migrated.context("cannot bring the database's schema up to date")
    }

    /// The installation's id. `None` if no server has ever served from this database.
    async fn installation_in_use(
        &self,
        version: SchemaVersion,
    ) -> StoreResult<Option<InstallationId>> {
        let is_claimed = if version == FORMAT_1 {
            "claimed"
        } else {
            "is_claimed"
        };
        let select = format!("SELECT id FROM installation WHERE {is_claimed} = 1");
        let row = self
            .sql
            .read(async |db| db.statement(select).optional_row().await);
        row.await?
            .map(|row| row.get("id").map(InstallationId))
            .transpose()
    }

    async fn convert(&self) -> anyhow::Result<()> {
        let sql = self.sql;
        // Another server may have done the upgrade while this one waited for the lock.
        let version = self.version().await?;
        if version == SchemaVersion::LATEST {
            return Ok(());
        }
        let Some(id) = self.installation_in_use(version).await? else {
            return self.migrate(SchemaVersion::LATEST).await;
        };
        let redis = OldRedis(Redis::connect(self.target, &self.config.redis_prefix, id).await?);
        // The old release is shut out for good, so this starts only if it can finish.
        redis.check(self.accepts_empty_redis).await?;
        if version < UPGRADING {
            database::copy_aside(sql, if version == FORMAT_1 { 1 } else { 2 }).await?;
        }
        tracing::info!("upgrading to format 3; the service starts when that is done");
        self.migrate(UPGRADING).await?;
        redis.shut_out_old_servers().await?;

        if users::last_converted(sql).await?.is_none() {
            tokio::time::sleep(TIME_FOR_COMMITS_IN_FLIGHT).await;
            let clock = self.config.default_clock(self.zones);
            events::convert_format_1(sql, &clock).await?;
            erasures::cut_off_erased_users(sql).await?;
            outbox::apply_outboxes(sql, &clock, &redis).await?;
            users::add_users_only_in_redis(sql, &redis).await?;
        }
        self.convert_users(&redis).await?;
        events::remember_keys(sql).await?;
        redis.delete_old_keys().await?;
        tracing::info!("upgrading: building the indexes");
        self.migrate(SchemaVersion::LATEST).await?;
        if sql.is_sqlite() {
            database::rebuild_file(sql).await;
        }
        let leftovers = leftovers::count(sql).await?;
        tracing::info!(leftovers, "the upgrade to format 3 is complete");
        Ok(())
    }
}
