//! Deletes the events that are only in the feed: notices and erasures.

use daybit_shared::{EventType, Timestamp, wire::UserId};

use crate::db::{Db, Position, Sql};
use crate::ledger::{CHECK_IN_KIND, kind_number};
use crate::support::store_error::StoreResult;
use crate::webhooks::delete_events;

const EVENTS_PER_CHUNK: u32 = 500;

/// Looks at the oldest chunk of events of one kind, and deletes those from before `before`.
/// Returns how many it deleted.
pub(crate) async fn drop_old_events(
    sql: &Sql,
    kind: EventType,
    before: Timestamp,
) -> StoreResult<u64> {
    // A partial index is used only if the query repeats its condition.
    let is_of_kind = format!("kind = {} AND kind <> {CHECK_IN_KIND}", kind_number(kind));
    let select = format!(
        "SELECT MAX(position) AS last FROM \
         (SELECT position, at FROM events WHERE {is_of_kind} ORDER BY position LIMIT $1) AS first \
         WHERE at < $2"
    );
    let find_last = async |db: &mut Db<'_>| {
        let select = db.statement(select).bind(EVENTS_PER_CHUNK).bind(before);
        select.row().await?.get::<Option<Position>>("last")
    };
    let Some(last) = sql.read(find_last).await? else {
        return Ok(0);
    };
    let is_old = format!("{is_of_kind} AND position <= $1 AND at < $2");
    let bounds = [last.into(), before.into()];
    sql.write(async |db| delete_events(db, &is_old, "position <= $1", &bounds).await)
        .await
}

/// Deletes a user's notices, their webhook deliveries and the user's timers.
pub(crate) async fn erase_notices(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    let erased = kind_number(EventType::Erased);
    let is_theirs = format!("user_id = $1 AND kind <> {erased}");
    delete_events(db, &is_theirs, "user_id = $1", &[user.into()]).await?;
    let timers = db.statement("DELETE FROM alarms WHERE user_id = $1");
    timers.bind(user).run().await?;
    Ok(())
}
