//! Starting while a store is not up yet, as after a power cut.

use std::time::{Duration, Instant};

use crate::app::App;
use crate::rules::RuleVersion;
use crate::store::{Store, StoreOptions, Stores, late_store};
use crate::webhooks::register_endpoints;

const PAUSE: Duration = Duration::from_millis(500);
const REPORT_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Opened {
    pub(super) stores: Stores,
    pub(super) dice_key: Vec<u8>,
    /// Redis's copy, if SQL is still down.
    pub(super) rules_meanwhile: Option<Vec<RuleVersion>>,
}

/// Tries again for as long as a store may yet come up.
pub(super) async fn patiently<T>(
    attempt: impl AsyncFn() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut last_report: Option<Instant> = None;
    loop {
        let error = match attempt().await {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        let Some(store) = late_store(&error) else {
            return Err(error);
        };
        if last_report.is_none_or(|at| at.elapsed() >= REPORT_EVERY) {
            tracing::warn!(error = format!("{error:#}"), "waiting for {store}");
            last_report = Some(Instant::now());
        }
        tokio::time::sleep(PAUSE).await;
    }
}

/// Succeeds if check-ins can be served.
pub(super) async fn open_stores(options: &StoreOptions<'_>) -> anyhow::Result<Opened> {
    let error = match Stores::open(options).await {
        Ok(stores) => {
            return Ok(Opened {
                dice_key: stores.sql.dice_key().await?,
                stores,
                rules_meanwhile: None,
            });
        }
        Err(error) => error,
    };
    if late_store(&error) != Some(Store::Sql) {
        return Err(error);
    }
    let (stores, copy) = Stores::open_without_sql(options).await?.ok_or(error)?;
    tracing::warn!("serving check-ins without the database, by the rules that it last held");
    Ok(Opened {
        stores,
        dice_key: copy.dice_key,
        rules_meanwhile: Some(copy.rules),
    })
}

/// Does the rest of a start that was made without SQL.
pub(super) async fn wait_for_sql(
    app: &App,
    stores: &Stores,
    options: &StoreOptions<'_>,
) -> anyhow::Result<()> {
    patiently(async || {
        // This refuses all that a start with both stores does.
        let checked = Stores::open(options).await?;
        // Once SQL is admitted, any request may drain the outbox.
        register_endpoints(&checked.sql, &app.config).await?;
        checked.sql.close().await;
        stores.sql.admit().await?;
        app.finish_start().await
    })
    .await?;
    tracing::info!("the database has come up");
    Ok(())
}
