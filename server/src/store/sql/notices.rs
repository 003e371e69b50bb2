//! Dropping notices from the feed.

use daybit_shared::{ChangeKind, Timestamp, wire::UserId};

use super::delivery_lines::{RETURNING_LINES, move_up, move_up_user};
use super::{Sql, statement::Db};
use crate::store::format::{CHECK_IN_KIND, kind_number};
use crate::store::{Position, StoreResult};

const NOTICES_PER_STRETCH: u32 = 500;

impl Sql {
    /// Drops those from before this time among the earliest notices of one kind. Returns how many.
    pub(crate) async fn drop_notices(
        &self,
        kind: ChangeKind,
        before: Timestamp,
    ) -> StoreResult<u64> {
        // A partial index is used only if its condition is spelt out.
        let is_of_kind = format!("kind = {} AND kind <> {CHECK_IN_KIND}", kind_number(kind));
        let select = format!(
            "SELECT MAX(position) AS last FROM \
             (SELECT position, at FROM events WHERE {is_of_kind} ORDER BY position LIMIT $1) AS first \
             WHERE at < $2"
        );
        let glimpse = async |db: &mut Db<'_>| {
            let select = db.statement(select).bind(NOTICES_PER_STRETCH).bind(before);
            select.row().await?.get::<Option<Position>>("last")
        };
        let Some(last) = self.read(glimpse).await? else {
            return Ok(0);
        };
        let old = format!("FROM events WHERE {is_of_kind} AND position <= $1 AND at < $2");
        self.write(async |db| {
            // Naming the endpoints lets it follow the key, which starts with them.
            let deliveries = format!(
                "DELETE FROM deliveries WHERE endpoint IN (SELECT name FROM endpoints) \
                 AND position IN (SELECT position {old}) {RETURNING_LINES}"
            );
            let deliveries = db.statement(deliveries).bind(last).bind(before);
            let undelivered = deliveries.rows().await?;
            move_up(db, &undelivered).await?;
            db.statement(format!("DELETE {old}"))
                .bind(last)
                .bind(before)
                .run()
                .await
        })
        .await
    }
}

/// With their deliveries, and the alarms that would bring more.
pub(super) async fn erase_notices(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    let erased = kind_number(ChangeKind::Erased);
    let notices = format!("FROM events WHERE user_id = $1 AND kind <> {erased}");
    for statement in [
        format!(
            "DELETE FROM deliveries WHERE user_id = $1 AND position IN (SELECT position {notices})"
        ),
        format!("DELETE {notices}"),
        "DELETE FROM alarms WHERE user_id = $1".into(),
    ] {
        db.statement(statement).bind(user).run().await?;
    }
    move_up_user(db, user).await
}
