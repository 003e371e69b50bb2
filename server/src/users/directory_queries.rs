//! The SQL queries that list, count and search users.

use daybit_shared::{Timestamp, wire::UserId};

use crate::db::{Param, Sql};
use crate::support::store_error::StoreResult;

/// Which users to list. A field that is `None` matches any.
#[derive(Default)]
pub(crate) struct UserFilter {
    /// A part of the name, in lower case.
    pub(crate) lower_name: Option<String>,
    pub(crate) checked_today: Option<bool>,
    /// The shortest current streak that matches. It must be above 0.
    pub(crate) least_streak: Option<u32>,
}

/// Returns the users whose list columns match the filter, in the byte order of their ids.
pub(crate) async fn candidate_users(
    sql: &Sql,
    filter: &UserFilter,
    now: Timestamp,
    after: Option<&str>,
    limit: u32,
) -> StoreResult<Vec<UserId>> {
    let pattern = filter.lower_name.as_deref().map(contains_pattern);
    let mut conditions = Conditions::default();
    if let Some(pattern) = &pattern {
        conditions.add("lower_name LIKE ? ESCAPE '!'", pattern.as_str());
    }
    match filter.checked_today {
        Some(true) => conditions.add("checked_until > ?", now),
        Some(false) => conditions.add("(checked_until IS NULL OR checked_until <= ?)", now),
        None => {}
    }
    if let Some(least) = filter.least_streak {
        conditions.add("streak >= ?", least);
        conditions.add("streak_until > ?", now);
    }
    conditions.add("user_id > ?", after.unwrap_or_default());
    let select = format!(
        "SELECT user_id FROM users WHERE {} ORDER BY user_id LIMIT ${}",
        conditions.texts.join(" AND "),
        conditions.parameters.len() + 1
    );
    sql.read(async |db| {
        let mut statement = db.statement(select);
        for parameter in conditions.parameters {
            statement = statement.bind(parameter);
        }
        let rows = statement.bind(limit).rows().await?;
        rows.iter().map(|row| row.get("user_id")).collect()
    })
    .await
}

pub(crate) async fn count_users(sql: &Sql) -> StoreResult<u64> {
    const COUNT: &str = "SELECT COUNT(*) AS users FROM users";
    sql.without_transaction(async |db| db.statement(COUNT).row().await?.get("users"))
        .await
}

/// Finds users by a part of their id or name. Exact matches come first, then the shortest ids. The
/// query reads every row, so use it only for searches that a person types.
pub(crate) async fn search_users(sql: &Sql, text: &str, limit: u32) -> StoreResult<Vec<UserId>> {
    const SELECT: &str = "SELECT user_id FROM users \
        WHERE LOWER(user_id) LIKE $1 ESCAPE '!' \
        OR lower_name LIKE $2 ESCAPE '!' \
        ORDER BY CASE WHEN LOWER(user_id) = $3 OR lower_name = $4 THEN 0 ELSE 1 END, \
        LENGTH(user_id), user_id LIMIT $5";
    // On an id, `LOWER` changes only ASCII, in both databases.
    let id = text.to_ascii_lowercase();
    let name = text.to_lowercase();
    let id_pattern = contains_pattern(&id);
    let name_pattern = contains_pattern(&name);
    sql.read(async |db| {
        let select = db
            .statement(SELECT)
            .bind(id_pattern.as_str())
            .bind(name_pattern.as_str())
            .bind(id.as_str())
            .bind(name.as_str())
            .bind(limit);
        let rows = select.rows().await?;
        rows.iter().map(|row| row.get("user_id")).collect()
    })
    .await
}

#[derive(Default)]
struct Conditions<'a> {
    texts: Vec<String>,
    parameters: Vec<Param<'a>>,
}

impl<'a> Conditions<'a> {
    /// Adds a condition. The `?` in `text` stands for the parameter.
    fn add(&mut self, text: &str, parameter: impl Into<Param<'a>>) {
        self.parameters.push(parameter.into());
        self.texts
            .push(text.replace('?', &format!("${}", self.parameters.len())));
    }
}

/// Builds a `LIKE` pattern that matches the text literally, with `!` as the escape character.
fn contains_pattern(text: &str) -> String {
    let escaped = text
        .replace('!', "!!")
        .replace('%', "!%")
        .replace('_', "!_");
    format!("%{escaped}%")
}
