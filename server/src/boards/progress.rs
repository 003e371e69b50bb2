//! How far the boards have got, and which periods have scores. It is kept in the row of
//! `installation`.

use std::collections::BTreeMap;

use daybit_shared::{Day, DayRange, Rules, TrackId, Weekday};

use crate::db::{Db, Position, UserNumber};
use crate::rules::Rulebook;
use crate::support::store_error::{Store, StoreResult};

#[derive(Clone)]
pub(super) struct Progress {
    pub(super) last_batch: Position,
    pub(super) feed_end: Position,
    /// The last batch that the boards include.
    pub(super) boards_through: Position,
    pub(super) scoring: Scoring,
    /// Whether any user is waiting to be recounted.
    pub(super) has_recounts: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Scoring {
    /// The scores include the events up to this position.
    pub(super) through: Position,
    /// The periods that end on this day or later are scored. `None` in a new database.
    pub(super) kept_from: Option<Day>,
    /// The periods that end on this day or later have every user. It is later than `kept_from`, or
    /// `None`, until all users have been recounted.
    pub(super) whole_from: Option<Day>,
    /// The day on which the weeks start by which each track is scored.
    pub(super) week_starts: BTreeMap<TrackId, Weekday>,
    /// While all users are being recounted, those up to this number are still to come.
    pub(super) recount_through: UserNumber,
}

impl Progress {
    pub(super) async fn load(db: &mut Db<'_>) -> StoreResult<Self> {
        const SELECT: &str = "SELECT last_batch, feed_end, boards_through, scored_through, \
            scores_kept_from, scores_whole_from, scores_week_starts, recount_through, \
            (SELECT MIN(number) FROM recounts) AS next_recount FROM installation";
        let row = db.statement(SELECT).row().await?;
        let week_starts = serde_json::from_str(&row.get::<String>("scores_week_starts")?);
        Ok(Self {
            last_batch: row.get("last_batch")?,
            feed_end: row.get("feed_end")?,
            boards_through: row.get("boards_through")?,
            scoring: Scoring {
                through: row.get("scored_through")?,
                kept_from: row.get("scores_kept_from")?,
                whole_from: row.get("scores_whole_from")?,
                week_starts: week_starts.map_err(|error| Store::Sql.damaged(error))?,
                recount_through: row.get("recount_through")?,
            },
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

impl Scoring {
    pub(super) async fn store(&self, db: &mut Db<'_>) -> StoreResult<()> {
        const UPDATE: &str = "UPDATE installation SET scored_through = $1, scores_kept_from = $2, \
            scores_whole_from = $3, scores_week_starts = $4, recount_through = $5";
        let week_starts = serde_json::to_string(&self.week_starts).expect("its keys are text");
        let update = db.statement(UPDATE).bind(self.through).bind(self.kept_from);
        let update = update.bind(self.whole_from).bind(week_starts.as_str());
        update.bind(self.recount_through).run().await?;
        Ok(())
    }

    /// Whether this period of the track has every user's score.
    pub(super) fn is_whole(&self, days: DayRange, rules: &Rules) -> bool {
        let scored_by = self.week_starts.get(&rules.track);
        self.whole_from.is_some_and(|first| first <= days.to)
            && scored_by.is_none_or(|start| *start == rules.week_start)
    }

    pub(super) fn is_recounting_all(&self) -> bool {
        self.whole_from != self.kept_from
    }

    pub(super) fn has_other_weeks_than(&self, book: &Rulebook) -> bool {
        let mut tracks = self.week_starts.iter();
        tracks.any(|(track, start)| book.rules_or_defaults(*track).week_start != *start)
    }
}
