//! Renames `points` to `rewards` in the stored versions of the rules.

use crate::db::Sql;
use crate::rules::{Keys, rename_points};
use crate::support::store_error::StoreResult;

/// The format's number does not show whether a version has the old name, so every start checks.
pub(super) async fn convert(sql: &Sql) -> StoreResult<()> {
    const SELECT: &str = r#"SELECT number, body FROM rule_versions WHERE body LIKE '%"points"%'"#;
    const UPDATE: &str = "UPDATE rule_versions SET body = $1 WHERE number = $2";
    let rows = sql.read(async |db| db.statement(SELECT).rows().await);
    for row in rows.await? {
        let number: i64 = row.get("number")?;
        // Loading the rules reports a version that is damaged.
        let Ok(mut keys) = serde_json::from_str::<Keys>(&row.get::<String>("body")?) else {
            continue;
        };
        if rename_points(&mut keys) {
            let body = serde_json::to_string(&keys).expect("it is plain JSON");
            sql.write(async |db| {
                db.statement(UPDATE)
                    .bind(body.as_str())
                    .bind(number)
                    .run()
                    .await
            })
            .await?;
        }
    }
    Ok(())
}
