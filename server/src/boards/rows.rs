//! Writes the table `standings`, from which the boards are read.

use std::collections::HashMap;

use daybit_shared::wire::UserId;
use daybit_shared::{Timestamp, TrackId};

use super::counts::{CountChanges, CountedBoard};
use super::queries::Columns;
use super::standing::{Standing, StandingBoard, Visibility};
use crate::db::{Db, NewRow, Param, Position, Row, Sql, UserNumber};
use crate::records::{Expiring, UserRow};
use crate::support::store_error::StoreResult;

const COLUMNS: &str =
    "user_id, track, named, streak, streak_until, month_days, month_until, longest, points";
const USERS_PER_SWEEP: u32 = 200;

pub(crate) type Standings = HashMap<(UserId, TrackId), Standing>;

pub(crate) async fn load_standings(db: &mut Db<'_>, users: &[&UserId]) -> StoreResult<Standings> {
    let rows = db.look_up(COLUMNS, "standings", "user_id", users.to_vec());
    let read = |row: &Row| {
        let standing = read_standing(row)?;
        Some(((row.get("user_id").ok()?, standing.track), standing))
    };
    Ok(rows.await?.iter().filter_map(read).collect())
}

/// Writes the standings that differ from the stored ones. Returns the users whose visibility that
/// changes.
pub(crate) async fn store_standings(
    db: &mut Db<'_>,
    users: &[(&UserRow, Vec<Standing>)],
) -> StoreResult<Vec<UserNumber>> {
    // SQLite rewrites the index of every column that is set, changed or not.
    const UPSERT: &str = "INSERT INTO standings {ROWS} ON CONFLICT (user_id, track) DO UPDATE \
        SET named = excluded.named, streak = excluded.streak, \
        streak_until = excluded.streak_until, month_days = excluded.month_days, \
        month_until = excluded.month_until, longest = excluded.longest, \
        points = excluded.points";
    let ids = Vec::from_iter(users.iter().map(|(row, _)| &row.user));
    let stored = load_standings(db, &ids).await?;
    let mut counts = CountChanges::default();
    let mut rows = Vec::new();
    let mut visibility_changed = Vec::new();
    for (UserRow { user, number, .. }, standings) in users {
        for new in standings {
            let old = stored.get(&(user.clone(), new.track));
            if old == Some(new) {
                continue;
            }
            if let Some(old) = old {
                uncount(&mut counts, old, &StandingBoard::ALL);
                visibility_changed.extend((old.visibility != new.visibility).then_some(*number));
            }
            for (board, value) in counted_values(new, &StandingBoard::ALL) {
                counts.add(board, value);
            }
            rows.push(standing_row(user, new));
        }
    }
    db.defer(UPSERT, &rows).await?;
    counts.store(db).await?;
    Ok(visibility_changed)
}

/// Only a user with a name is counted.
fn counted_values(
    standing: &Standing,
    boards: &[StandingBoard],
) -> impl Iterator<Item = (CountedBoard, i64)> {
    let boards = boards
        .iter()
        .filter(|_| standing.visibility == Visibility::Named);
    boards.map(|board| (board.counted_in(standing.track), standing.value_on(*board)))
}

fn uncount(counts: &mut CountChanges, standing: &Standing, boards: &[StandingBoard]) {
    for (board, value) in counted_values(standing, boards) {
        counts.remove(board, value);
    }
}

pub(crate) async fn erase_standings(db: &mut Db<'_>, user: &UserId) -> StoreResult<()> {
    let delete = format!("DELETE FROM standings WHERE user_id = $1 RETURNING {COLUMNS}");
    let mut counts = CountChanges::default();
    let rows = db.statement(delete).bind(user).rows().await?;
    for standing in rows.iter().filter_map(read_standing) {
        uncount(&mut counts, &standing, &StandingBoard::ALL);
    }
    counts.store(db).await
}

/// Notes that the boards have every batch up to this one.
pub(crate) fn set_boards_through(db: &mut Db<'_>, batch: Position) {
    db.locked_sequences().boards_through = batch;
}

/// Zeroes some of the values that have ended, so that a reader of a board need not step over
/// many. Returns whether there were any.
pub(crate) async fn zero_ended_values(
    sql: &Sql,
    board: StandingBoard,
    now: Timestamp,
) -> StoreResult<bool> {
    let Columns { value, until } = Columns::of(board);
    let Some(until) = until else {
        return Ok(false);
    };
    let index = sql.index_hint(&format!("standings_by_{until}"));
    let select = format!(
        "SELECT {COLUMNS} FROM standings {index} \
         WHERE named IN (0, 1, 2) AND {value} > 0 AND {until} <= $1 LIMIT $2"
    );
    // A read comes first, so that the write lock is not taken when there is nothing to do.
    let any = sql.read(async |db| db.statement(&select).bind(now).bind(1_u32).rows().await);
    if any.await?.is_empty() {
        return Ok(false);
    }
    let zero = format!(
        "UPDATE standings SET {value} = 0 FROM ({{VALUES}}) AS ended \
         WHERE user_id = ended.column1 AND track = ended.column2"
    );
    sql.write(async |db| {
        let select = db.statement(&select).bind(now).bind(USERS_PER_SWEEP);
        let mut counts = CountChanges::default();
        let mut ended = Vec::<(UserId, TrackId)>::new();
        for row in select.rows().await? {
            if let Some(standing) = read_standing(&row) {
                uncount(&mut counts, &standing, &[board]);
            }
            ended.push((row.get("user_id")?, row.get("track")?));
        }
        let keys = ended
            .iter()
            .map(|(user, track)| [Param::from(user), track.into()]);
        db.with_values(&zero, &Vec::from_iter(keys)).await?;
        counts.store(db).await?;
        Ok(true)
    })
    .await
}

fn standing_row<'a>(user: &'a UserId, standing: &'a Standing) -> NewRow<'a, 9> {
    [
        ("user_id", user.into()),
        ("track", (&standing.track).into()),
        ("named", standing.visibility.into()),
        ("streak", standing.streak.value.into()),
        ("streak_until", standing.streak.until.into()),
        ("month_days", standing.month_count.value.into()),
        ("month_until", standing.month_count.until.into()),
        ("longest", standing.longest.into()),
        ("points", standing.points.into()),
    ]
}

/// An unreadable value counts as 0, so that one user stops neither the boards nor an erasure. The
/// user's next write replaces it. `None` if the row's track cannot be read.
fn read_standing(row: &Row) -> Option<Standing> {
    let expiring = |value, until| {
        let until = row.get(until).unwrap_or(Timestamp::from_seconds(0));
        Expiring::new(row.get(value).unwrap_or(0), || until)
    };
    Some(Standing {
        track: row.get("track").ok()?,
        visibility: row.get("named").unwrap_or(Visibility::Unnamed),
        streak: expiring("streak", "streak_until"),
        month_count: expiring("month_days", "month_until"),
        longest: row.get("longest").unwrap_or(0),
        points: row.get("points").unwrap_or(0),
    })
}
