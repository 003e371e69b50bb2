//! Leaderboards. They are kept in SQL, so they cost no Redis memory.
//!
//! The table `standings` has a row for each user and track, and each of today's boards is an index
//! of that table. `periods` has the boards of each day, week and month. For both kinds, the table
//! `board_counts` counts the users at each value, to find a user's rank. A check-in writes none of
//! these. A job updates them from the change log and the feed.

mod counts;
mod of_group;
mod periods;
mod progress;
mod queries;
mod ranking;
mod rows;
mod selection;
mod standing;
mod sweeper;
mod updater;

use std::sync::Arc;

use daybit_shared::wire::{Entry, Leaderboard, NamedEntry, Ranking, UserBoard, UserId};
use daybit_shared::{GroupId, Rules};
use tokio::sync::{Notify, watch};

pub(crate) use self::of_group::MOST_RANKED_MEMBERS;
pub(crate) use self::rows::{Standings, erase_standings, load_standings};
pub(crate) use self::selection::BoardRequest;
pub(crate) use self::standing::{Standing, Visibility, on_boards};

use self::of_group::rows_of_group;
use self::periods::{place_in_period, top_of_period};
use self::progress::Progress;
use self::queries::{count_named_above, top_rows};
use self::ranking::ranked;
use self::selection::Selected;
use self::sweeper::SweepBoards;
use self::updater::{Freshness, UpdateBoards};
use crate::db::Sql;
use crate::rules::Context;
use crate::support::error::{Result, require};
use crate::support::jobs::Supervisor;
use crate::support::store_error::StoreResult;

/// The most rows of a board that can be read at once.
pub(crate) const MOST_BOARD_ROWS: u32 = 100_000;

pub(crate) struct Boards {
    sql: Arc<Sql>,
    context: Arc<Context>,
    /// How far this server knows the boards to have got.
    progress: watch::Sender<Option<Progress>>,
    /// Wakes the updater when a reader is waiting for it.
    reader_waiting: Notify,
}

/// Who is ranked on a board that is no group's. Hidden users never are.
#[derive(Clone, Copy)]
enum Among {
    All,
    Named,
}

impl Boards {
    pub(crate) fn new(sql: Arc<Sql>, context: Arc<Context>) -> Self {
        Self {
            sql,
            context,
            progress: watch::Sender::new(None),
            reader_waiting: Notify::new(),
        }
    }

    pub(crate) async fn top(
        &self,
        rules: &Rules,
        request: &BoardRequest,
        limit: u32,
    ) -> Result<Leaderboard> {
        require!(
            limit <= MOST_BOARD_ROWS,
            "a board is read for at most {MOST_BOARD_ROWS} rows"
        );
        let board = self.select(rules, request)?;
        let freshness = self.wait_for_update(board, rules).await?;
        let mut entries = match &request.group {
            Some(group) => self.whole_group(group, None, board).await?,
            None => self.entries(board, Among::All, limit).await?,
        };
        entries.truncate(limit as usize);
        Ok(Leaderboard {
            from: board.days().map(|days| days.from),
            to: board.days().map(|days| days.to),
            entries,
            behind: freshness == Freshness::Trailing,
        })
    }

    /// `standing` is the viewer's, in the track of `rules`.
    pub(crate) async fn seen_by(
        &self,
        rules: &Rules,
        request: &BoardRequest,
        limit: u32,
        viewer: &UserId,
        standing: &Standing,
    ) -> Result<UserBoard> {
        let board = self.select(rules, request)?;
        self.wait_for_update(board, rules).await?;
        let (entries, place) = match &request.group {
            Some(group) => {
                let mut entries = self
                    .whole_group(group, rules.audience.as_ref(), board)
                    .await?;
                // The order of a tie must say nothing about the members' ids.
                entries.sort_by_cached_key(|entry| (entry.rank, entry.name.clone()));
                let own = entries.iter().find(|entry| entry.user == **viewer);
                let place = own.map(|&Entry { rank, value, .. }| Ranking { rank, value });
                (entries, place)
            }
            None => tokio::try_join!(
                self.entries(board, Among::Named, limit),
                self.place(board, viewer, standing)
            )?,
        };
        // Anyone can be a guest, so to show an account's name to one would be to publish it.
        let hides_accounts = viewer.is_guest() && request.group.is_none();
        let without_id = |entry: Entry| {
            let is_shown = !hides_accounts || entry.user.starts_with(UserId::GUEST_PREFIX);
            NamedEntry {
                rank: entry.rank,
                name: entry.name.filter(|_| is_shown),
                value: entry.value,
                mine: entry.user == **viewer,
            }
        };
        let shown = entries.into_iter().take(limit as usize);
        Ok(UserBoard {
            from: board.days().map(|days| days.from),
            to: board.days().map(|days| days.to),
            entries: shown.map(without_id).collect(),
            place,
        })
    }

    async fn whole_group(
        &self,
        group: &GroupId,
        audience: Option<&GroupId>,
        board: Selected,
    ) -> Result<Vec<Entry>> {
        let now = self.context.clock.now();
        let rows = self
            .sql
            .read_or_refuse(async |db| rows_of_group(db, group, audience, board, now).await);
        Ok(ranked(rows.await?, board.best()))
    }

    /// The first `limit` entries, and perhaps some more.
    async fn entries(&self, board: Selected, among: Among, limit: u32) -> StoreResult<Vec<Entry>> {
        let rows = match board {
            Selected::Standing(track, board) => {
                let now = self.context.clock.now();
                let top = |visibility| top_rows(&self.sql, track, board, visibility, now, limit);
                let mut rows = top(Visibility::Named).await?;
                if let Among::All = among {
                    rows.extend(top(Visibility::Unnamed).await?);
                }
                rows
            }
            Selected::InPeriod { board, .. } => {
                let rows = self
                    .sql
                    .read(async |db| top_of_period(db, board, among, limit).await);
                rows.await?
            }
        };
        Ok(ranked(rows, board.best()))
    }

    /// `None` for a user who has nothing on this board, or is kept off it.
    async fn place(
        &self,
        board: Selected,
        viewer: &UserId,
        standing: &Standing,
    ) -> StoreResult<Option<Ranking>> {
        if standing.visibility == Visibility::Hidden {
            return Ok(None);
        }
        match board {
            Selected::Standing(track, board) => {
                let value = standing.value_on(board);
                if value == 0 {
                    return Ok(None);
                }
                let now = self.context.clock.now();
                let above = count_named_above(&self.sql, track, board, viewer, value, now).await?;
                Ok(Some(Ranking {
                    rank: above + 1,
                    value,
                }))
            }
            Selected::InPeriod { board, .. } => {
                let place = self
                    .sql
                    .read(async |db| place_in_period(db, board, viewer).await);
                place.await
            }
        }
    }

    pub(crate) fn start_jobs(self: &Arc<Self>, jobs: &mut Supervisor) {
        jobs.start(UpdateBoards(self.clone()));
        // A test clock can be set back, which may revive a value that had ended.
        if !self.context.clock.is_test() {
            jobs.start(SweepBoards(self.clone()));
        }
    }
}
