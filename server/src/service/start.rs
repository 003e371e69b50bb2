//! Start-up: connects the stores, and makes sure that they belong together.

use anyhow::{Context, bail};

use super::Service;
use crate::store::redis::{Redis, Target};
use crate::{clock::Clock, config::Config, metrics::Metrics, store::sql::Sql, zones::Zones};

pub(crate) struct Stores {
    pub(crate) redis: Target,
    pub(crate) database_url: String,
    /// Joins stores that do not carry the same installation id.
    pub(crate) accept_mismatch: bool,
}

impl Service {
    pub(crate) async fn start(
        config: Config,
        clock: Clock,
        zones: Zones,
        stores: Stores,
    ) -> anyhow::Result<Self> {
        let sql = Sql::open(&stores.database_url).await?;
        let installation = sql
            .installation(&format!("{:032x}", rand::random::<u128>()))
            .await?;
        let redis = Redis::new(&stores.redis, &config.redis_prefix, &installation.id);

        let found = redis
            .installations()
            .await
            .context("cannot connect to Redis")?;
        let is_foreign = found.iter().flatten().any(|id| *id != installation.id);
        let is_blank = found.contains(&None);
        if !stores.accept_mismatch && (is_foreign || is_blank && installation.claimed) {
            let what = if is_foreign {
                "Redis holds another installation's data: the database is new, or is not the one that goes with it"
            } else {
                "the database has been in use, but Redis is empty: serving now would show every user as new"
            };
            bail!(
                "{what}. Check both URLs, or restore a backup. To go on regardless, start once with --accept-mismatch"
            );
        }
        if is_foreign || is_blank {
            redis.claim().await?;
        }
        sql.mark_claimed().await?;

        for weakness in redis.weaknesses().await {
            tracing::warn!("Redis can lose acknowledged check-ins: {weakness}");
        }
        for webhook in &config.webhooks {
            sql.register_endpoint(&webhook.name()).await?;
        }
        let (rules, metrics) = (config.rules(), Metrics::new()?);
        Ok(Self {
            config,
            rules,
            clock,
            metrics,
            sql,
            redis,
            zones,
            drain: tokio::sync::Mutex::new(1),
        })
    }
}
