//! The upgrade from formats 1 and 2, and all that knows them. Only start-up calls it.
//!
//! In those formats Redis held the truth, and an outbox led to SQL. So the upgrade shuts the old
//! servers out, takes in what Redis had and SQL lacked, and writes each user anew. What is left to do
//! can always be read from the tables, so it can be killed anywhere.

mod events;
mod formats;
mod old_redis;
mod outbox;
mod progress;
mod users;

use std::fs::{self, File};
use std::time::Duration;

use anyhow::{Context, ensure};

use self::old_redis::OldRedis;
use crate::config::Config;
use crate::store::redis::Target;
use crate::store::sql::{Db, SchemaVersion, Sql};
use crate::store::{InstallationId, StoreResult};
use crate::zones::Zones;

const FORMAT_1: SchemaVersion = SchemaVersion(1);
/// The tables of both formats are there.
const UPGRADING: SchemaVersion = SchemaVersion(16);

/// An old server gives up on a command sooner.
const TIME_FOR_COMMITS_IN_FLIGHT: Duration = Duration::from_secs(2);

pub(crate) struct Upgrade<'a> {
    pub(crate) sql: &'a Sql,
    pub(crate) target: &'a Target,
    pub(crate) config: &'a Config,
    pub(crate) zones: &'static Zones,
    /// Goes on from SQL's copies of the users alone.
    pub(crate) accepts_empty_redis: bool,
}

impl Upgrade<'_> {
    /// Leaves the database in the latest format, whichever it was in.
    pub(crate) async fn run(&self) -> anyhow::Result<()> {
        let sql = self.sql;
        let version = sql
            .schema_version()
            .await
            .context("cannot read the database")?;
        ensure!(
            version <= SchemaVersion::LATEST,
            "the database was written by a newer daybit"
        );
        if (FORMAT_1..=UPGRADING).contains(&version)
            && let Some(id) = self.installation_in_use(version).await?
        {
            self.convert(version, id).await?;
        }
        if version < SchemaVersion::LATEST {
            self.migrate(SchemaVersion::LATEST).await?;
        }
        Ok(())
    }

    async fn migrate(&self, target: SchemaVersion) -> anyhow::Result<()> {
        let migrated = self.sql.migrate(target).await;
        migrated.context("cannot bring the database's schema up to date")
    }

    /// `None` if no server has ever got as far as serving from it.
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

    async fn convert(&self, version: SchemaVersion, id: InstallationId) -> anyhow::Result<()> {
        let sql = self.sql;
        let redis = OldRedis::connect(self.target, &self.config.redis_prefix, id).await?;
        // The old release is shut out for good, so this starts only if it can finish.
        redis.check(self.accepts_empty_redis).await?;
        if version < UPGRADING && sql.is_sqlite() {
            copy_aside(sql, if version == FORMAT_1 { 1 } else { 2 }).await?;
        }
        tracing::info!("upgrading to format 3; the service starts when that is done");
        self.migrate(UPGRADING).await?;
        redis.shut_out_old_servers().await?;

        if users::last_converted(sql).await?.is_none() {
            tokio::time::sleep(TIME_FOR_COMMITS_IN_FLIGHT).await;
            users::give_numbers(sql).await?;
            events::convert_format_1(sql).await?;
            outbox::take_in(sql, &redis).await?;
            users::list_those_only_in_redis(sql, &redis).await?;
        }
        self.convert_users(&redis).await?;
        events::remember_keys(sql).await?;
        redis.delete_old_keys().await?;
        self.migrate(SchemaVersion::LATEST).await?;
        tracing::info!("the upgrade to format 3 is complete");
        Ok(())
    }
}

/// Beside the database, as `daybit.sqlite.format-2`. It gets that name only once it is whole.
async fn copy_aside(sql: &Sql, format: u8) -> anyhow::Result<()> {
    const FILE: &str = "SELECT file FROM pragma_database_list WHERE name = 'main'";
    let file: String = sql
        .read(async |db| db.statement(FILE).row().await?.get("file"))
        .await?;
    let copy = format!("{file}.format-{format}");
    let partial = format!("{copy}.partial");
    let cannot_copy = || format!("cannot copy the database to {copy} before its upgrade");
    tracing::info!(copy, "copying the database aside");

    // SQLite takes an empty file, which then keeps the original's permissions.
    let target = File::create(&partial).with_context(cannot_copy)?;
    target.set_permissions(fs::metadata(&file)?.permissions())?;
    let copying = sql.read(async |db| {
        db.statement("VACUUM INTO $1")
            .bind(partial.as_str())
            .run()
            .await
    });
    // It is not worth waiting for, as a store that is late would be.
    copying
        .await
        .map_err(|error| anyhow::anyhow!("{error}"))
        .with_context(cannot_copy)?;
    target
        .sync_all()
        .and_then(|()| fs::rename(&partial, &copy))
        .with_context(cannot_copy)
}

/// Something of an old format that has no place in the new one.
struct Leftover<'a> {
    shard: u32,
    /// An outbox entry's id, or else what it is.
    name: String,
    user: Option<&'a str>,
    bytes: &'a [u8],
}

impl Leftover<'_> {
    async fn keep(self, db: &mut Db<'_>, why: &str) -> StoreResult<()> {
        const INSERT: &str = "INSERT INTO upgrade_leftovers {ROWS} ON CONFLICT DO NOTHING";
        tracing::warn!(
            user = self.user,
            shard = self.shard,
            name = self.name,
            "{why}; it is kept in the table upgrade_leftovers"
        );
        let row = [
            ("shard", self.shard.into()),
            ("entry_id", self.name.as_str().into()),
            ("user_id", self.user.into()),
            ("bytes", Some(self.bytes).into()),
        ];
        db.insert(INSERT, &[row]).await?;
        Ok(())
    }
}
