//! Leaderboards. They are kept in SQL, so they cost no Redis memory.
//!
//! The table `standings` has a row for each user and track, and each board is an index of that
//! table. The table `board_counts` counts the users at each value, to find a user's rank. A
//! check-in writes neither table. A job updates both from the change log.

mod counts;
mod queries;
mod rows;
mod standing;
mod updater;

use std::sync::Arc;

use daybit_shared::TrackId;
use daybit_shared::wire::{Board, Entry, NamedEntry, Ranking, UserBoard, UserId};
use tokio::sync::{Notify, watch};

pub(crate) use self::rows::{Standings, erase_standings, load_standings};
pub(crate) use self::standing::{Standing, Visibility, on_boards};

use self::queries::{BoardRow, count_named_above, top_rows};
use self::updater::{DropEndedValues, UpdateBoards};
use crate::db::{Position, Sql};
use crate::rules::Context;
use crate::support::jobs::Supervisor;
use crate::support::store_error::StoreResult;

pub(crate) struct Boards {
    sql: Arc<Sql>,
    context: Arc<Context>,
    /// The last batch that this server knows the standings to include.
    applied: watch::Sender<Position>,
    /// Wakes the updater when a reader is waiting for it.
    reader_waiting: Notify,
}

impl Boards {
    pub(crate) fn new(sql: Arc<Sql>, context: Arc<Context>) -> Self {
        Self {
            sql,
            context,
            applied: watch::Sender::new(Position::START),
            reader_waiting: Notify::new(),
        }
    }

    pub(crate) async fn top(
        &self,
        track: TrackId,
        board: Board,
        limit: u32,
    ) -> StoreResult<Vec<Entry>> {
        self.wait_for_update().await;
        let mut rows = self.rows(track, board, Visibility::Named, limit).await?;
        rows.extend(self.rows(track, board, Visibility::Unnamed, limit).await?);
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
        viewer: &UserId,
        standing: &Standing,
    ) -> StoreResult<UserBoard> {
        self.wait_for_update().await;
        let (rows, place) = tokio::try_join!(
            self.rows(standing.track, board, Visibility::Named, limit),
            self.place(board, viewer, standing)
        )?;
        let without_id = |entry: Entry| {
            // Anyone can be a guest, so to show an account's name to one would be to publish it.
            let is_shown = !viewer.is_guest() || entry.user.starts_with(UserId::GUEST_PREFIX);
            NamedEntry {
                rank: entry.rank,
                name: entry.name.filter(|_| is_shown),
                value: entry.value,
                mine: entry.user == **viewer,
            }
        };
        let entries = ranked(rows).into_iter().map(without_id).collect();
        Ok(UserBoard { entries, place })
    }

    async fn rows(
        &self,
        track: TrackId,
        board: Board,
        visibility: Visibility,
        limit: u32,
    ) -> StoreResult<Vec<BoardRow>> {
        let now = self.context.clock.now();
        top_rows(
            &self.sql,
            track_of(board, track),
            board,
            visibility,
            now,
            limit,
        )
        .await
    }

    /// `None` for a user who has nothing on this board, or is kept off it.
    async fn place(
        &self,
        board: Board,
        viewer: &UserId,
        standing: &Standing,
    ) -> StoreResult<Option<Ranking>> {
        let value = standing.value_on(board);
        if value == 0 || standing.visibility == Visibility::Hidden {
            return Ok(None);
        }
        let now = self.context.clock.now();
        let track = track_of(board, standing.track);
        let above = count_named_above(&self.sql, track, board, viewer, value, now).await?;
        Ok(Some(Ranking {
            rank: above + 1,
            value,
        }))
    }

    pub(crate) fn start_jobs(self: &Arc<Self>, jobs: &mut Supervisor) {
        jobs.start(UpdateBoards(self.clone()));
        // A test clock can be set back, which may revive a value that had ended.
        if !self.context.clock.is_test() {
            jobs.start(DropEndedValues(self.clone()));
        }
    }
}

/// Points belong to the wallet, so all tracks share the default track's board of points.
fn track_of(board: Board, asked: TrackId) -> TrackId {
    if board == Board::Points {
        TrackId::DEFAULT
    } else {
        asked
    }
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
