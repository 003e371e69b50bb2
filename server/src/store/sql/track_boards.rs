//! The leaderboards of the other tracks. They work as the default track's do, except that a place
//! is found by counting those above it.

use std::collections::BTreeMap;

use daybit_shared::wire::{Board, UserId};
use daybit_shared::{Timestamp, TrackId};

use super::boards::{Columns, read_board_row};
use super::known_users::KnownUsers;
use super::statement::{Db, NewRow};
use super::user_rows::UserUpdate;
use super::{BoardRow, Naming, Sql};
use crate::store::{StoreResult, TrackStanding};

impl Sql {
    /// The highest values, and among equals the lowest ids.
    pub(crate) async fn top_of_track(
        &self,
        track: TrackId,
        board: Board,
        naming: Naming,
        now: Timestamp,
        limit: u32,
    ) -> StoreResult<Vec<BoardRow>> {
        let value = Columns::of(board).value;
        let select = format!(
            "SELECT user_id, {value} AS value, \
             (SELECT name FROM users WHERE users.user_id = track_standings.user_id) AS name \
             {} AND {value} > 0 ORDER BY {value} DESC, user_id LIMIT $4",
            from_board(board)
        );
        self.read(async |db| {
            let select = db
                .statement(select)
                .bind(&track)
                .bind(naming)
                .bind(now)
                .bind(limit);
            select.rows().await?.iter().map(read_board_row).collect()
        })
        .await
    }

    /// How many others with a name have more than `mine`.
    pub(crate) async fn named_above_in_track(
        &self,
        track: TrackId,
        board: Board,
        user: &UserId,
        mine: i64,
        now: Timestamp,
    ) -> StoreResult<u64> {
        let value = Columns::of(board).value;
        let select = format!(
            "SELECT COUNT(*) AS users {} AND {value} > $4 AND user_id <> $5",
            from_board(board)
        );
        self.read(async |db| {
            let select = db
                .statement(select)
                .bind(&track)
                .bind(Naming::Named)
                .bind(now);
            select.bind(mine).bind(user).row().await?.get("users")
        })
        .await
    }
}

/// The rows of the track `$1` and the naming `$2` whose value has not ended by `$3`.
fn from_board(board: Board) -> String {
    // Adding 0 keeps the planner on the board's own index.
    let has_not_ended = match Columns::of(board).until {
        Some(until) => format!("{until} + 0 > $3"),
        None => "$3 IS NOT NULL".into(),
    };
    format!("FROM track_standings WHERE track = $1 AND named = $2 AND {has_not_ended}")
}

pub(super) async fn store_track_standings(
    db: &mut Db<'_>,
    updates: &[UserUpdate<'_>],
    known: &KnownUsers,
) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO track_standings {ROWS} ON CONFLICT (user_id, track) DO UPDATE SET {ALL_COLUMNS}";
    let mut renamed = Vec::new();
    let mut latest = BTreeMap::new();
    for update in updates {
        let naming = Naming::of(update.standing);
        if known
            .get(update.user)
            .is_some_and(|old| old.boards.naming != naming)
        {
            renamed.push([("user_id", update.user.into()), ("named", naming.into())]);
        }
        for standing in &update.tracks {
            latest.insert(
                (update.user, standing.track),
                row(update.user, naming, standing),
            );
        }
    }
    db.update("track_standings", &renamed).await?;
    db.insert(UPSERT, &Vec::from_iter(latest.into_values()))
        .await?;
    Ok(())
}

fn row<'a>(user: &'a UserId, naming: Naming, standing: &'a TrackStanding) -> NewRow<'a, 8> {
    [
        ("user_id", user.into()),
        ("track", (&standing.track).into()),
        ("named", naming.into()),
        ("streak", standing.streak.value.into()),
        ("streak_until", standing.streak.until.into()),
        ("month_days", standing.month_count.value.into()),
        ("month_until", standing.month_count.until.into()),
        ("longest", standing.longest.into()),
    ]
}
