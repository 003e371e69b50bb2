//! Gives a cut-off to each user whom an earlier release erased, and who has not come back.

use daybit_shared::EventType;

use crate::db::{Db, Position, Sql};
use crate::ledger::{CHECK_IN_KIND, kind_number};
use crate::records::{CutOff, CutOffs, IdDigest, store_cut_offs};
use crate::support::store_error::StoreResult;

const EVENTS_PER_STEP: u32 = 5000;

pub(super) async fn cut_off_erased_users(sql: &Sql) -> StoreResult<()> {
    let mut after = Position::START;
    while let Some(last) = sql.write(async |db| cut_off_next(db, after).await).await? {
        after = last;
    }
    Ok(())
}

/// Returns the position of the last erasure that it has dealt with.
async fn cut_off_next(db: &mut Db<'_>, after: Position) -> StoreResult<Option<Position>> {
    // The time in an event's id is real time, even under a test clock.
    let select = db.statement(format!(
        "SELECT position, user_id, id_time FROM events \
         WHERE kind = {} AND kind <> {CHECK_IN_KIND} AND position > $1 AND user_id IS NOT NULL \
         AND NOT EXISTS (SELECT 1 FROM users_2 WHERE users_2.user_id = events.user_id) \
         ORDER BY position LIMIT $2",
        kind_number(EventType::Erased)
    ));
    let rows = select.bind(after).bind(EVENTS_PER_STEP).rows().await?;
    let mut cut_offs = CutOffs::new();
    for row in &rows {
        let user = IdDigest::of(&row.get("user_id")?);
        cut_offs.insert(user, CutOff::by_erasure(None, row.get("id_time")?));
    }
    store_cut_offs(db, &cut_offs).await?;
    rows.last().map(|row| row.get("position")).transpose()
}
