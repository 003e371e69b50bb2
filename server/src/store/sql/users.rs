//! Reading the list of users.

use daybit_shared::{Timestamp, TrackId, wire::UserId};

use super::{Sql, cell::Cell};
use crate::store::StoreResult;

/// Which users to list. A field that is `None` matches any.
#[derive(Default)]
pub(crate) struct UserFilter {
    /// A part of the name, in lower case.
    pub(crate) lower_name: Option<String>,
    pub(crate) checked_today: Option<bool>,
    /// Above 0.
    pub(crate) least_streak: Option<u32>,
}

impl Sql {
    /// In the byte order of their ids.
    pub(crate) async fn users(&self, after: Option<&str>, limit: u32) -> StoreResult<Vec<UserId>> {
        self.select_users(Conditions::default(), after, limit).await
    }

    /// Those who match by their rows, and any whose row cannot tell until it is upgraded.
    pub(crate) async fn likely_users(
        &self,
        filter: &UserFilter,
        now: Timestamp,
        after: Option<&str>,
        limit: u32,
    ) -> StoreResult<Vec<UserId>> {
        let pattern = filter.lower_name.as_deref().map(contains_pattern);
        let mut conditions = Conditions::default();
        if let Some(pattern) = &pattern {
            conditions.add(
                "(record IS NULL AND name <> '' OR lower_name LIKE ? ESCAPE '!')",
                pattern.as_str(),
            );
        }
        match filter.checked_today {
            Some(true) => conditions.add("(record IS NULL OR checked_until > ?)", now),
            Some(false) => conditions.add("(checked_until IS NULL OR checked_until <= ?)", now),
            None => {}
        }
        if let Some(least) = filter.least_streak {
            conditions.add("streak >= ?", least);
            conditions.add("streak_until > ?", now);
        }
        self.select_users(conditions, after, limit).await
    }

    async fn select_users<'a>(
        &self,
        mut conditions: Conditions<'a>,
        after: Option<&'a str>,
        limit: u32,
    ) -> StoreResult<Vec<UserId>> {
        conditions.add("user_id > ?", after.unwrap_or_default());
        let select = format!(
            "SELECT user_id FROM users WHERE {} ORDER BY user_id LIMIT ${}",
            conditions.texts.join(" AND "),
            conditions.parameters.len() + 1
        );
        self.read(async |db| {
            let mut statement = db.statement(select);
            for parameter in conditions.parameters {
                statement = statement.bind(parameter);
            }
            let rows = statement.bind(limit).rows().await?;
            rows.iter().map(|row| row.get("user_id")).collect()
        })
        .await
    }

    pub(crate) async fn count_users(&self) -> StoreResult<u64> {
        const COUNT: &str = "SELECT COUNT(*) AS users FROM users";
        self.read(async |db| db.statement(COUNT).row().await?.get("users"))
            .await
    }

    /// Whether anyone has checked a day of the default track, or has written to another at all.
    pub(crate) async fn has_days(&self, track: TrackId) -> StoreResult<bool> {
        const OF_DEFAULT: &str =
            "SELECT user_id FROM users WHERE longest > 0 OR checked_until IS NOT NULL LIMIT 1";
        const OF_OTHER: &str = "SELECT user_id FROM track_standings WHERE track = $1 LIMIT 1";
        let row = self.read(async |db| {
            if track.is_default() {
                db.statement(OF_DEFAULT).optional_row().await
            } else {
                db.statement(OF_OTHER).bind(&track).optional_row().await
            }
        });
        Ok(row.await?.is_some())
    }

    /// Those whose ids sort no later than this one.
    pub(crate) async fn count_users_through(&self, last: &UserId) -> StoreResult<u64> {
        const COUNT: &str = "SELECT COUNT(*) AS users FROM users WHERE user_id <= $1";
        self.read(async |db| db.statement(COUNT).bind(last).row().await?.get("users"))
            .await
    }
}

#[derive(Default)]
struct Conditions<'a> {
    texts: Vec<String>,
    parameters: Vec<Cell<'a>>,
}

impl<'a> Conditions<'a> {
    /// The `?` in the text stands for the parameter.
    fn add(&mut self, text: &str, parameter: impl Into<Cell<'a>>) {
        self.parameters.push(parameter.into());
        self.texts
            .push(text.replace('?', &format!("${}", self.parameters.len())));
    }
}

/// For `LIKE` with `!` as its escape, so that the text stays text.
pub(super) fn contains_pattern(text: &str) -> String {
    let escaped = text
        .replace('!', "!!")
        .replace('%', "!%")
        .replace('_', "!_");
    format!("%{escaped}%")
}
