//! The users whom the archive has work on. Two indexes list them, so finding none costs nothing.

use std::fmt;

use daybit_shared::{Month, wire::UserId};

use super::Sql;
use super::statement::BEFORE_EVERY_ID;
use crate::store::StoreResult;

/// Selects users with an open month before `open_before`, or an archived one before
/// `archived_before`.
#[derive(Clone, Copy)]
pub(crate) struct ArchiveDue {
    pub(crate) open_before: Month,
    pub(crate) archived_before: Month,
}

/// A user who is due, and their place in the walk.
pub(crate) struct DueUser {
    work: Work,
    oldest: Month,
    pub(crate) user: UserId,
}

/// The walk takes one after the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Archiving,
    /// Those who have nothing to archive, but months to forget.
    Forgetting,
}

impl Work {
    const IN_ORDER: [Self; 2] = [Self::Archiving, Self::Forgetting];

    fn name(self) -> &'static str {
        match self {
            Self::Archiving => "archiving",
            Self::Forgetting => "forgetting",
        }
    }

    fn column(self) -> &'static str {
        match self {
            Self::Archiving => "oldest_open",
            Self::Forgetting => "oldest_archived",
        }
    }

    /// `$1` is `open_before`, and `$2` is `archived_before`. Adding 0 keeps the planner off the
    /// other column's index.
    fn condition(self) -> &'static str {
        match self {
            Self::Archiving => "oldest_open < $1",
            Self::Forgetting => "oldest_archived < $2 AND oldest_open + 0 >= $1",
        }
    }
}

impl DueUser {
    /// Reads what `Display` wrote.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(':')?;
        let (oldest, user) = rest.split_once(':')?;
        Some(Self {
            work: Work::IN_ORDER
                .into_iter()
                .find(|work| work.name() == name)?,
            oldest: oldest.parse().ok()?,
            user: user.parse().ok()?,
        })
    }
}

impl fmt::Display for DueUser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.work.name(), self.oldest, self.user)
    }
}

impl Sql {
    /// Empty only at the end of the walk.
    pub(crate) async fn due_users(
        &self,
        due: ArchiveDue,
        after: Option<&DueUser>,
        limit: u32,
    ) -> StoreResult<Vec<DueUser>> {
        let mut users = Vec::new();
        if after.is_none_or(|after| after.work == Work::Archiving) {
            users = self.due_for(Work::Archiving, due, after, limit).await?;
        }
        if users.is_empty() {
            let after = after.filter(|after| after.work == Work::Forgetting);
            users = self.due_for(Work::Forgetting, due, after, limit).await?;
        }
        Ok(users)
    }

    async fn due_for(
        &self,
        work: Work,
        due: ArchiveDue,
        after: Option<&DueUser>,
        limit: u32,
    ) -> StoreResult<Vec<DueUser>> {
        let column = work.column();
        let select = format!(
            "SELECT user_id, {column} FROM users WHERE {} AND ({column}, user_id) > ($3, $4) \
             ORDER BY {column}, user_id LIMIT $5",
            work.condition()
        );
        let rows = self.read(async |db| {
            db.statement(select)
                .bind(due.open_before)
                .bind(due.archived_before)
                .bind(after.map_or(Month::FIRST, |after| after.oldest))
                .bind(after.map_or(BEFORE_EVERY_ID, |after| &after.user))
                .bind(limit)
                .rows()
                .await
        });
        let mut users = Vec::new();
        for row in rows.await? {
            users.push(DueUser {
                work,
                oldest: row.get(column)?,
                user: row.get("user_id")?,
            });
        }
        Ok(users)
    }

    pub(crate) async fn count_due_users(&self, due: ArchiveDue) -> StoreResult<u64> {
        let count = |work: Work| format!("(SELECT COUNT(*) FROM users WHERE {})", work.condition());
        let select = format!("SELECT {} AS users", Work::IN_ORDER.map(count).join(" + "));
        self.read(async |db| {
            let count = db
                .statement(select)
                .bind(due.open_before)
                .bind(due.archived_before);
            count.row().await?.get("users")
        })
        .await
    }
}
