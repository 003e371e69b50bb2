//! Leaderboards. They come from SQL, so they cost no Redis memory and trail a write by one drain.

mod floors;

use std::{sync::Arc, time::Duration};

use daybit_shared::TrackId;
use daybit_shared::wire::{Board, Entry, NamedEntry, Ranking, UserBoard};

pub(crate) use floors::FloorKeeper;

use crate::clock::Clock;
use crate::error::Result;
use crate::jobs::{Job, Supervisor};
use crate::store::StoreResult;
use crate::store::sql::{BoardRow, Naming, Sql};
use crate::users::UserView;

/// A sweep that finds nothing costs two looks at an index.
const SWEEP_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Boards {
    pub(crate) sql: Arc<Sql>,
    pub(crate) clock: Arc<Clock>,
}

impl Boards {
    pub(crate) async fn top(
        &self,
        track: TrackId,
        board: Board,
        limit: u32,
    ) -> StoreResult<Vec<Entry>> {
        let mut rows = self.rows(track, board, Naming::Named, limit).await?;
        rows.extend(self.rows(track, board, Naming::Unnamed, limit).await?);
        rows.sort_by(|one, other| {
            other
                .value
                .cmp(&one.value)
                .then_with(|| one.user.cmp(&other.user))
        });
        rows.truncate(limit as usize);
        Ok(ranked(rows))
    }

    pub(crate) async fn seen_by(
        &self,
        board: Board,
        limit: u32,
        viewer: &UserView<'_>,
    ) -> StoreResult<UserBoard> {
        let (rows, place) = tokio::try_join!(
            self.rows(viewer.turn.rules().track, board, Naming::Named, limit),
            self.place(board, viewer)
        )?;
        // Every row has a name, so none is dropped.
        let without_id = |entry: Entry| {
            Some(NamedEntry {
                rank: entry.rank,
                name: entry.name?,
                value: entry.value,
                mine: entry.user == **viewer.id(),
            })
        };
        let entries = ranked(rows).into_iter().filter_map(without_id).collect();
        Ok(UserBoard { entries, place })
    }

    async fn rows(
        &self,
        track: TrackId,
        board: Board,
        naming: Naming,
        limit: u32,
    ) -> StoreResult<Vec<BoardRow>> {
        let now = self.clock.now();
        if is_of_default_track(track, board) {
            self.sql.top(board, naming, now, limit).await
        } else {
            self.sql
                .top_of_track(track, board, naming, now, limit)
                .await
        }
    }

    /// `None` for a user who has nothing on this board, or is kept off it.
    async fn place(&self, board: Board, viewer: &UserView<'_>) -> StoreResult<Option<Ranking>> {
        let turn = &viewer.turn;
        let user = turn.user();
        let value = match board {
            Board::Current => turn.streak().current.into(),
            Board::Longest => turn.streak().longest.into(),
            Board::Month => user
                .history
                .marks(turn.today().month())
                .checked
                .count()
                .into(),
            Board::Points => user.account.balances.points,
        };
        if value == 0 || user.account.settings.hidden_from_boards {
            return Ok(None);
        }
        let now = self.clock.now();
        let track = turn.rules().track;
        let above = if is_of_default_track(track, board) {
            self.sql.named_above(board, viewer.id(), value, now).await?
        } else {
            self.sql
                .named_above_in_track(track, board, viewer.id(), value, now)
                .await?
        };
        Ok(Some(Ranking {
            rank: above + 1,
            value,
        }))
    }

    pub(crate) fn start_job(self: &Arc<Self>, jobs: &mut Supervisor) {
        jobs.start(Sweep(self.clone()));
    }
}

/// Points are the wallet's, so every track has the same board of them.
fn is_of_default_track(track: TrackId, board: Board) -> bool {
    track.is_default() || board == Board::Points
}

/// Ties share a rank.
fn ranked(rows: Vec<BoardRow>) -> Vec<Entry> {
    let mut entries = Vec::<Entry>::with_capacity(rows.len());
    for (place, BoardRow { user, name, value }) in (1..).zip(rows) {
        let rank = match entries.last() {
            Some(above) if above.value == value => above.rank,
            _ => place,
        };
        entries.push(Entry {
            rank,
            user,
            name,
            value,
        });
    }
    entries
}

/// Takes ended values off the boards, to keep them quick. No answer depends on it.
struct Sweep(Arc<Boards>);

impl Job for Sweep {
    const NAME: &'static str = "boards";

    async fn round(&self) -> Result<Duration> {
        let Boards { sql, clock } = &*self.0;
        let Some(moment) = clock.believed_moment() else {
            return Ok(SWEEP_PAUSE);
        };
        for board in [Board::Current, Board::Month] {
            while sql.sweep_board(board, moment.now.into()).await? {}
            while sql.sweep_track_boards(board, moment.now.into()).await? {}
        }
        Ok(SWEEP_PAUSE)
    }
}
