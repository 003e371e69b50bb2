//! Guards the database: one server upgrades it at a time, and SQLite's file is copied first.

use std::fs::{self, File, TryLockError};
use std::time::Duration;

use anyhow::Context;

use crate::db::Sql;

const LOCK_POLL: Duration = Duration::from_millis(200);

/// Runs `work` while no other server does. The lock ends with its holder's process.
pub(super) async fn exclusively(
    sql: &Sql,
    work: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<()> {
    let Some(database) = sql.file().await? else {
        let _lock = wait_for(async || Ok(sql.try_upgrade_lock().await?)).await?;
        return work.await;
    };
    let path = format!("{database}.upgrading");
    let cannot_lock = || format!("cannot lock {path}");
    let file = File::create(&path).with_context(cannot_lock)?;
    let try_lock = async || match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        locked => locked.map(Some).with_context(cannot_lock),
    };
    wait_for(try_lock).await?;
    work.await?;
    // A server that had to wait finds the file gone already, so the error is ignored.
    drop(fs::remove_file(&path));
    Ok(())
}

async fn wait_for<T>(try_lock: impl AsyncFn() -> anyhow::Result<Option<T>>) -> anyhow::Result<T> {
    let mut lock = try_lock().await?;
    if lock.is_none() {
        tracing::info!("waiting for another server to finish the upgrade");
    }
    loop {
        if let Some(lock) = lock {
            return Ok(lock);
        }
        tokio::time::sleep(LOCK_POLL).await;
        lock = try_lock().await?;
    }
}

/// Copies SQLite's file to a name like `daybit.sqlite.format-2` beside it. The copy gets that name
/// only once it is complete.
pub(super) async fn copy_aside(sql: &Sql, format: u8) -> anyhow::Result<()> {
    const COPY: &str = "VACUUM INTO $1";
    let Some(file) = sql.file().await? else {
        return Ok(());
    };
    let copy = format!("{file}.format-{format}");
    let partial = format!("{copy}.partial");
    tracing::info!(copy, "copying the database aside");
    let copying = async {
        // `VACUUM INTO` accepts an empty file, so the copy can be given the original's permissions
        // first.
        let target = File::create(&partial)?;
        target.set_permissions(fs::metadata(&file)?.permissions())?;
        sql.without_transaction(async |db| db.statement(COPY).bind(partial.as_str()).run().await)
            .await?;
        target.sync_all()?;
        anyhow::Ok(fs::rename(&partial, &copy)?)
    };
    let cannot_copy = || format!("cannot copy the database to {copy} before its upgrade");
    copying.await.with_context(cannot_copy)
}

/// Writes SQLite's file anew, because the earlier releases left deleted text in its free parts.
pub(super) async fn rebuild_file(sql: &Sql) {
    tracing::info!("upgrading: compacting the database");
    if let Err(error) = sql
        .without_transaction(async |db| db.script("VACUUM").await)
        .await
    {
        tracing::warn!(%error, "the database still holds deleted text; stop daybit and run VACUUM");
    }
}
