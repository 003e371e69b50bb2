//! Start-up: connects the two stores, and makes sure that they belong together.
//!
//! An emptied Redis looks like a world of new users. So every shard holds the id that SQL holds.

use std::{collections::BTreeMap, num::NonZeroU32, sync::Arc};

use anyhow::{Context, bail, ensure};

use super::redis::{Ownership, Redis, Shard, StartUpCopy, Target};
use super::sql::{DatabaseUrl, Installation, Sql};
use crate::zones::DefaultClock;

#[derive(Clone)]
pub(crate) struct Stores {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
}

pub(crate) struct StoreOptions<'a> {
    pub(crate) redis: &'a Target,
    pub(crate) redis_prefix: &'a str,
    /// How many replicas must have a write before it is acknowledged.
    pub(crate) redis_replicas: Option<NonZeroU32>,
    pub(crate) database_url: &'a DatabaseUrl,
    pub(crate) default_clock: DefaultClock,
    pub(crate) on_mismatch: OnMismatch,
}

/// What to do if the stores do not carry the same installation id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnMismatch {
    Refuse,
    Join,
    /// Leaves empty shards empty, for the rebuild to fill.
    RebuildRedis,
}

/// What the markers say, once all that is to be refused has been.
#[derive(PartialEq, Eq)]
enum Pairing {
    Matching,
    /// The stores have different pasts, and the operator has accepted that.
    Joining,
}

impl Stores {
    pub(crate) async fn open(options: &StoreOptions<'_>) -> anyhow::Result<Self> {
        options.database_url.check_fitness().await?;
        if let Some(old) = Sql::installation_of_format_1(options.database_url).await? {
            check_before_upgrade(options, &old).await?;
        }
        let sql = Sql::open(options.database_url, options.default_clock.clone()).await?;
        let installation = sql.installation().await?;
        let redis = Redis::new(options, &installation.id);
        let shards = redis.ownership().await.context("cannot connect to Redis")?;
        check_settings(&redis).await?;

        if pairing(&shards, &installation, options.on_mismatch)? == Pairing::Joining {
            sql.forget_shards(&Vec::from_iter(Shard::all())).await?;
            sql.begin_adopting().await?;
        }
        let waits_for_rebuild =
            options.on_mismatch == OnMismatch::RebuildRedis && installation.is_claimed;
        for (&shard, ownership) in &shards {
            match ownership {
                Ownership::Ours | Ownership::Rebuilding => {}
                Ownership::Blank if waits_for_rebuild => {}
                Ownership::Blank | Ownership::Outdated | Ownership::Foreign => {
                    redis.claim(shard).await?
                }
            }
        }
        sql.mark_claimed().await?;

        Ok(Self {
            redis: Arc::new(redis),
            sql: Arc::new(sql),
        })
    }

    /// `None` unless Redis holds a whole installation. SQL counts as down until it is admitted.
    pub(crate) async fn open_without_sql(
        options: &StoreOptions<'_>,
    ) -> anyhow::Result<Option<(Self, StartUpCopy)>> {
        // The database that is to be joined may have other rules.
        if options.on_mismatch == OnMismatch::Join {
            return Ok(None);
        }
        let Some(copy) = options.redis.start_up_copy(options.redis_prefix).await? else {
            return Ok(None);
        };
        let redis = Redis::new(options, &copy.installation());
        let shards = redis.ownership().await?;
        if shards.values().any(|shard| *shard != Ownership::Ours) {
            return Ok(None);
        }
        check_settings(&redis).await?;
        let sql = Sql::new(options.database_url, options.default_clock.clone())?;
        let stores = Self {
            redis: Arc::new(redis),
            sql: Arc::new(sql),
        };
        Ok(Some((stores, copy)))
    }
}

async fn check_settings(redis: &Redis) -> anyhow::Result<()> {
    let permitted = redis.check_permissions().await;
    permitted.context("cannot write to Redis")?;
    for weakness in redis.weaknesses().await {
        tracing::warn!("Redis can lose acknowledged check-ins: {weakness}");
    }
    Ok(())
}

/// The upgrade shuts the old release out for good, so it starts only if it can finish.
async fn check_before_upgrade(
    options: &StoreOptions<'_>,
    old: &Installation,
) -> anyhow::Result<()> {
    let redis = Redis::new(options, &old.id);
    let shards = redis.ownership().await.context("cannot connect to Redis")?;
    let any_is = |wanted| shards.values().any(|ownership| *ownership == wanted);
    let is_emptied = old.is_claimed && any_is(Ownership::Blank) && !any_is(Ownership::Foreign);
    ensure!(
        !is_emptied || options.on_mismatch == OnMismatch::Join,
        "the database has been in use, but Redis is empty. A database of the first release cannot \
         rebuild it, so check both URLs, or restore a backup. To go on regardless, start once \
         with --accept-mismatch"
    );
    pairing(&shards, old, options.on_mismatch)?;
    redis
        .check_takes_writes()
        .await
        .context("cannot write to Redis")
}

fn pairing(
    shards: &BTreeMap<Shard, Ownership>,
    installation: &Installation,
    on_mismatch: OnMismatch,
) -> anyhow::Result<Pairing> {
    let any_is = |wanted| shards.values().any(|ownership| *ownership == wanted);
    let is_emptied = any_is(Ownership::Blank) && installation.is_claimed;
    match on_mismatch {
        OnMismatch::Refuse | OnMismatch::RebuildRedis if any_is(Ownership::Foreign) => bail!(
            "Redis holds another installation's data: the database is new, or is not the one that \
             goes with it. Check both URLs, or restore a backup. To go on regardless, start once \
             with --accept-mismatch"
        ),
        OnMismatch::Refuse | OnMismatch::Join if any_is(Ownership::Rebuilding) => {
            bail!("a rebuild of Redis has not finished. Start with --rebuild-redis to go on")
        }
        OnMismatch::Refuse if is_emptied => bail!(
            "the database has been in use, but Redis is empty: serving now would show every user \
             as new. Check both URLs, or start with --rebuild-redis to fill Redis from the \
             database. To go on regardless, start once with --accept-mismatch"
        ),
        OnMismatch::Join if is_emptied || any_is(Ownership::Foreign) => Ok(Pairing::Joining),
        _ => Ok(Pairing::Matching),
    }
}
