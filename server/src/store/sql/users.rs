//! One row per user: the list that the archive, the export and `verify` walk.

use daybit_shared::{Month, Revision, wire::UserId};

use super::{Sql, cell::Row};
use crate::store::{Incarnation, StoreResult};

pub(crate) struct ListedUser {
    pub(crate) incarnation: Incarnation,
    pub(crate) revision: Revision,
}

/// Selects users with an open month before `open_before`, or an archived one before
/// `archived_before`.
#[derive(Clone, Copy)]
pub(crate) struct ArchiveDue {
    pub(crate) open_before: Month,
    pub(crate) archived_before: Month,
}

const IS_DUE: &str = "(oldest_open < $1 OR oldest_archived < $2)";

impl Sql {
    /// In the byte order of their ids.
    pub(crate) async fn users(&self, after: Option<&str>, limit: u32) -> StoreResult<Vec<UserId>> {
        const SELECT: &str =
            "SELECT user_id FROM standings WHERE user_id > $1 ORDER BY user_id LIMIT $2";
        self.read(async |db| {
            let select = db
                .statement(SELECT)
                .bind(after.unwrap_or_default())
                .bind(limit);
            user_ids(&select.rows().await?)
        })
        .await
    }

    /// In the byte order of their ids.
    pub(crate) async fn due_users(
        &self,
        due: ArchiveDue,
        after: Option<&str>,
        limit: u32,
    ) -> StoreResult<Vec<UserId>> {
        let select = format!(
            "SELECT user_id FROM standings WHERE {IS_DUE} AND user_id > $3 \
             ORDER BY user_id LIMIT $4"
        );
        self.read(async |db| {
            let select = db
                .statement(select)
                .bind(due.open_before)
                .bind(due.archived_before);
            user_ids(
                &select
                    .bind(after.unwrap_or_default())
                    .bind(limit)
                    .rows()
                    .await?,
            )
        })
        .await
    }

    pub(crate) async fn count_users(&self) -> StoreResult<u64> {
        const COUNT: &str = "SELECT COUNT(*) AS users FROM standings";
        self.read(async |db| db.statement(COUNT).row().await?.get("users"))
            .await
    }

    pub(crate) async fn count_due_users(&self, due: ArchiveDue) -> StoreResult<u64> {
        let count = format!("SELECT COUNT(*) AS users FROM standings WHERE {IS_DUE}");
        self.read(async |db| {
            let count = db
                .statement(count)
                .bind(due.open_before)
                .bind(due.archived_before);
            count.row().await?.get("users")
        })
        .await
    }

    pub(crate) async fn listed(&self, user: &UserId) -> StoreResult<Option<ListedUser>> {
        const SELECT: &str = "SELECT life, revision FROM standings WHERE user_id = $1";
        let row = self
            .read(async |db| db.statement(SELECT).bind(user).optional_row().await)
            .await?;
        let Some(row) = row else {
            return Ok(None);
        };
        Ok(Some(ListedUser {
            incarnation: row.get("life")?,
            revision: row.get("revision")?,
        }))
    }
}

fn user_ids(rows: &[Row]) -> StoreResult<Vec<UserId>> {
    rows.iter().map(|row| row.get("user_id")).collect()
}
