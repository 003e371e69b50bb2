//! How far the boards have got, beside how far the writes have.

use super::periods::Scoring;
use crate::db::{Db, Position, UserNumber};
use crate::support::store_error::StoreResult;

#[derive(Clone)]
pub(super) struct Progress {
    pub(super) last_batch: Position,
    pub(super) feed_end: Position,
    /// The last batch that the boards include.
    pub(super) boards_through: Position,
    pub(super) scoring: Scoring,
    /// Whether a write has left any user waiting to be recounted.
    pub(super) has_recounts: bool,
}

impl Progress {
    pub(super) async fn load(db: &mut Db<'_>) -> StoreResult<Self> {
        let select = db.statement(format!(
            "SELECT last_batch, feed_end, boards_through, {}, \
             (SELECT MIN(number) FROM recounts) AS next_recount FROM installation",
            Scoring::COLUMNS
        ));
        let row = select.row().await?;
        Ok(Self {
            last_batch: row.get("last_batch")?,
            feed_end: row.get("feed_end")?,
            boards_through: row.get("boards_through")?,
            scoring: Scoring::read(&row)?,
            has_recounts: row.get::<Option<UserNumber>>("next_recount")?.is_some(),
        })
    }

    /// Whether the standings include every write that had been made at the time of `earlier`.
    pub(super) fn has_standings_of(&self, earlier: &Self) -> bool {
        self.boards_through >= earlier.last_batch
    }

    /// The same for the scores.
    pub(super) fn has_scores_of(&self, earlier: &Self) -> bool {
        self.has_standings_of(earlier)
            && self.scoring.through >= earlier.feed_end
            && !self.has_recounts
    }
}
