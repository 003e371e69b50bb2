//! Lays the boards' floors, and takes away those that a reader might soon come down to.

use daybit_shared::Timestamp;
use daybit_shared::wire::{Board, UserId};

use super::board_floors::{Floor, FloorId, Floors, Spot};
use super::boards::{BOARDS, Columns, LONGEST_BOARD, Naming};
use super::statement::{BEFORE_EVERY_ID, Db};
use super::{Sql, cell::Row};
use crate::store::StoreResult;

/// The values above a new floor end no sooner than it does, so time alone takes none of them away.
const PLACE_OF_NEW_FLOOR: u32 = 3 * LONGEST_BOARD;

/// With fewer left above it, a floor is taken away.
const FEWEST_USERS_ABOVE: u32 = 3 * LONGEST_BOARD / 2;

/// How much of an index is searched for a place. Values that end too soon lie among the others.
const DEEPEST_SEARCH: u32 = 100_000;

const USERS_PER_STEP: u32 = 2000;

/// The part of a board that one floor is for: one naming, and the values that last until then.
#[derive(Clone, Copy)]
struct Section {
    board: Board,
    naming: Naming,
    until: Option<Timestamp>,
}

/// Who has one place in a section.
struct Holder {
    section: Section,
    value: i64,
    user: UserId,
}

impl Sql {
    /// Lays one on each board that has enough users above it. The last writer stands for those who
    /// are writing now, whose values end at about the same time.
    pub(crate) async fn lay_floors(&self) -> StoreResult<()> {
        const LAST_WRITER: &str = "SELECT named, streak_until, month_until FROM users \
            WHERE number = (SELECT user_number FROM events ORDER BY position DESC LIMIT 1)";
        self.write(async |db| {
            let Some(last_writer) = db.statement(LAST_WRITER).optional_row().await? else {
                return Ok(());
            };
            let floors = Floors::read(db).await?;
            for board in BOARDS {
                let section = Section::of_user(board, &last_writer)?;
                if let Some(holder) = section.user_at(db, PLACE_OF_NEW_FLOOR).await? {
                    lay_floor(db, &floors, holder.spot()).await?;
                }
            }
            Ok(())
        })
        .await
    }

    /// Goes one step further with those that have too few users left above them. Returns whether
    /// there were any.
    pub(crate) async fn remove_shallow_floors(&self, now: Timestamp) -> StoreResult<bool> {
        let due = self
            .read(async |db| floors_to_remove(db, now).await)
            .await?;
        if due.is_empty() {
            return Ok(false);
        }
        self.write(async |db| {
            // Another server may have gone further, or have finished.
            let floors = Floors::read(db).await?;
            for floor in floors.0.iter().filter(|floor| due.contains(&floor.id)) {
                reindex_next_users(db, floor).await?;
            }
            Ok(true)
        })
        .await
    }
}

async fn lay_floor(db: &mut Db<'_>, floors: &Floors, new: Spot<'_>) -> StoreResult<()> {
    if !floors.is_indexed(new) {
        return Ok(());
    }
    for floor in &floors.0 {
        if new.covers(floor.spot()) {
            delete_floor(db, floor.id).await?;
        }
    }
    let row = [
        ("id", FloorId::random().into()),
        ("board", new.board.into()),
        ("named", new.naming.into()),
        ("value", new.value.into()),
        ("user_id", new.user.into()),
        ("until", new.until.into()),
    ];
    db.insert("INSERT INTO board_floors {ROWS}", &[row]).await?;
    Ok(())
}

async fn floors_to_remove(db: &mut Db<'_>, now: Timestamp) -> StoreResult<Vec<FloorId>> {
    let floors = Floors::read(db).await?.0;
    let begun = floors.iter().filter(|floor| !floor.is_in_force());
    let mut due = Vec::from_iter(begun.map(|floor| floor.id));
    if !due.is_empty() {
        return Ok(due);
    }
    for floor in &floors {
        let spot = floor.spot();
        if spot.until.is_some_and(|until| until <= now) {
            continue;
        }
        let last = Section::of(spot).user_at(db, FEWEST_USERS_ABOVE).await?;
        if last.is_none_or(|last| spot.covers(last.spot())) {
            due.push(floor.id);
        }
    }
    Ok(due)
}

/// Puts the next users back into the index. After the last, the floor goes.
async fn reindex_next_users(db: &mut Db<'_>, floor: &Floor) -> StoreResult<()> {
    const NEXT: &str = "SELECT MAX(user_id) AS last FROM \
        (SELECT user_id FROM users WHERE user_id > $1 ORDER BY user_id LIMIT $2) AS next";
    const ADVANCE: &str = "UPDATE board_floors SET reindexed_through = $1 WHERE id = $2";
    let after = floor
        .reindexed_through
        .as_deref()
        .unwrap_or(BEFORE_EVERY_ID);
    let next = db.statement(NEXT).bind(after).bind(USERS_PER_STEP);
    let Some(last) = next.row().await?.get::<Option<UserId>>("last")? else {
        return delete_floor(db, floor.id).await;
    };

    let Spot { board, naming, .. } = floor.spot();
    let Columns { value, indexed, .. } = Columns::of(board);
    let reindex = format!(
        "UPDATE users SET {indexed} = 1 \
         WHERE user_id > $1 AND user_id <= $2 AND named = $3 AND {indexed} = 0 AND {value} > 0"
    );
    let reindex = db.statement(reindex).bind(after).bind(&last).bind(naming);
    reindex.run().await?;
    let advance = db.statement(ADVANCE).bind(&last).bind(floor.id);
    advance.run().await?;
    Ok(())
}

async fn delete_floor(db: &mut Db<'_>, id: FloorId) -> StoreResult<()> {
    let delete = db.statement("DELETE FROM board_floors WHERE id = $1");
    delete.bind(id).run().await?;
    Ok(())
}

impl Section {
    fn of(spot: Spot<'_>) -> Self {
        Self {
            board: spot.board,
            naming: spot.naming,
            until: spot.until,
        }
    }

    fn of_user(board: Board, user: &Row) -> StoreResult<Self> {
        let until = Columns::of(board).until.map(|column| user.get(column));
        Ok(Self {
            board,
            naming: user.get("named")?,
            until: until.transpose()?,
        })
    }

    /// Counting from 1, among those in the index.
    async fn user_at(self, db: &mut Db<'_>, place: u32) -> StoreResult<Option<Holder>> {
        let Columns {
            value,
            until,
            indexed,
        } = Columns::of(self.board);
        let until_column = until.map(|until| format!(", {until} AS until"));
        let lasts = until.map(|_| "WHERE until >= $3");
        let select = format!(
            "SELECT user_id, value FROM (\
             SELECT user_id, {value} AS value{} FROM users \
             WHERE {indexed} = 1 AND named = $1 AND {value} > 0 \
             ORDER BY {value} DESC, user_id LIMIT {DEEPEST_SEARCH}) AS top \
             {} ORDER BY value DESC, user_id LIMIT 1 OFFSET $2",
            until_column.unwrap_or_default(),
            lasts.unwrap_or_default()
        );
        let mut select = db.statement(select).bind(self.naming).bind(place - 1);
        if let Some(until) = self.until {
            select = select.bind(until);
        }
        let Some(row) = select.optional_row().await? else {
            return Ok(None);
        };
        Ok(Some(Holder {
            section: self,
            value: row.get("value")?,
            user: row.get("user_id")?,
        }))
    }
}

impl Holder {
    fn spot(&self) -> Spot<'_> {
        Spot {
            board: self.section.board,
            naming: self.section.naming,
            value: self.value,
            user: &self.user,
            until: self.section.until,
        }
    }
}
