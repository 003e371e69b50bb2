//! The SQL queries that list, count and search users.

use daybit_shared::{Timestamp, wire::UserId};

use crate::db::{Param, Sql};
use crate::support::folding::folded;
use crate::support::store_error::StoreResult;

/// Further words of a search are ignored.
const MOST_SEARCH_WORDS: usize = 8;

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
    let pattern = filter
        .lower_name
        .as_deref()
        .map(|name| contains_pattern(&folded(name)));
    let mut conditions = Conditions::default();
    if let Some(pattern) = &pattern {
        conditions.add("folded_name LIKE ? ESCAPE '!'", pattern.as_str());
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

/// Finds the users whose id or name has each word of the text, in any order. Exact matches come
/// first, then the shortest ids. The query reads every row, so use it only for searches that a
/// person types.
pub(crate) async fn search_users(
    sql: &Sql,
    text: &str,
    skip: u32,
    limit: u32,
) -> StoreResult<Vec<UserId>> {
    // On an id, `LOWER` changes only ASCII, in both databases.
    let mut texts = vec![text.to_ascii_lowercase(), folded(text)];
    let mut conditions = vec!["TRUE".to_string()];
    for word in text.split_whitespace().take(MOST_SEARCH_WORDS) {
        texts.push(contains_pattern(&word.to_ascii_lowercase()));
        texts.push(contains_pattern(&folded(word)));
        let name = texts.len();
        let id = name - 1;
        conditions.push(format!(
            "(LOWER(user_id) LIKE ${id} ESCAPE '!' OR folded_name LIKE ${name} ESCAPE '!')"
        ));
    }
    let select = format!(
        "SELECT user_id FROM users WHERE {} \
         ORDER BY CASE WHEN LOWER(user_id) = $1 OR folded_name = $2 THEN 0 ELSE 1 END, \
         LENGTH(user_id), user_id LIMIT ${} OFFSET ${}",
        conditions.join(" AND "),
        texts.len() + 1,
        texts.len() + 2
    );
    sql.read(async |db| {
        let mut statement = db.statement(select);
        for text in &texts {
            statement = statement.bind(text.as_str());
        }
        let rows = statement.bind(limit).bind(skip).rows().await?;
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
