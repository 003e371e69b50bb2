//! Finding users from part of an id or a name. It reads every row, so it is for people only.

use daybit_shared::wire::UserId;

use super::{Sql, users::contains_pattern};
use crate::store::StoreResult;

impl Sql {
    /// Whole matches come first, then the shortest ids.
    pub(crate) async fn search_users(&self, text: &str, limit: u32) -> StoreResult<Vec<UserId>> {
        const SELECT: &str = "SELECT user_id FROM users \
            WHERE LOWER(user_id) LIKE $1 ESCAPE '!' \
            OR COALESCE(lower_name, LOWER(name)) LIKE $2 ESCAPE '!' \
            ORDER BY CASE WHEN LOWER(user_id) = $3 OR lower_name = $4 THEN 0 ELSE 1 END, \
            LENGTH(user_id), user_id LIMIT $5";
        // On an id, `LOWER` changes only ASCII, in both databases.
        let id = text.to_ascii_lowercase();
        let name = text.to_lowercase();
        let id_pattern = contains_pattern(&id);
        let name_pattern = contains_pattern(&name);
        self.read(async |db| {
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
}
