//! Start-up: connects the two stores, and makes sure that they belong together.
//!
//! An emptied Redis looks like a world of new users. So every shard holds the id that SQL holds.

use std::sync::Arc;

use anyhow::{Context, bail};

use super::redis::{Redis, Target};
use super::sql::{Installation, Sql};

pub(crate) struct Stores {
    pub(crate) redis: Arc<Redis>,
    pub(crate) sql: Arc<Sql>,
}

/// What to do if the stores do not carry the same installation id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnMismatch {
    Refuse,
    Join,
}

const ADVICE: &str = "Check both URLs, or restore a backup. \
                      To go on regardless, start once with --accept-mismatch";

impl Stores {
    pub(crate) async fn open(
        redis: &Target,
        redis_prefix: &str,
        database_url: &str,
        on_mismatch: OnMismatch,
    ) -> anyhow::Result<Self> {
        // The upgrade shuts the old release out for good, so it starts only if it can finish.
        if let Some(old) = Sql::installation_of_format_1(database_url).await? {
            let redis = Redis::new(redis, redis_prefix, &old.id);
            needs_claim(&redis, &old, on_mismatch).await?;
            if old.is_claimed && on_mismatch == OnMismatch::Refuse {
                redis
                    .check_writable()
                    .await
                    .context("cannot write to Redis")?;
            }
        }

        let sql = Sql::open(database_url).await?;
        let installation = sql.installation().await?;
        let redis = Redis::new(redis, redis_prefix, &installation.id);

        if needs_claim(&redis, &installation, on_mismatch).await? {
            redis.claim().await?;
        }
        sql.mark_claimed().await?;

        for weakness in redis.weaknesses().await {
            tracing::warn!("Redis can lose acknowledged check-ins: {weakness}");
        }
        Ok(Self {
            redis: Arc::new(redis),
            sql: Arc::new(sql),
        })
    }
}

/// Whether Redis's markers have to be written. Fails on a mismatch that is to be refused.
async fn needs_claim(
    redis: &Redis,
    installation: &Installation,
    on_mismatch: OnMismatch,
) -> anyhow::Result<bool> {
    let markers = redis.markers().await.context("cannot connect to Redis")?;
    let is_foreign = markers
        .iter()
        .flatten()
        .any(|marker| marker.installation != installation.id);
    let is_blank = markers.iter().any(Option::is_none);
    let is_outdated = markers.iter().flatten().any(|marker| !marker.is_upgraded);
    if on_mismatch == OnMismatch::Refuse {
        if is_foreign {
            bail!(
                "Redis holds another installation's data: the database is new, or is not the \
                 one that goes with it. {ADVICE}"
            );
        }
        if is_blank && installation.is_claimed {
            bail!(
                "the database has been in use, but Redis is empty: serving now would show \
                 every user as new. {ADVICE}"
            );
        }
    }
    Ok(is_foreign || is_blank || is_outdated)
}
