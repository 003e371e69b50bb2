//! Reads and writes the table `scores`, and keeps the counts of its boards in step.

use std::collections::{BTreeMap, BTreeSet};

use super::block::{Block, BlockId};
use super::score::{Measure, PeriodBoard, PeriodId, Score};
use crate::boards::Among;
use crate::boards::counts::CountChanges;
use crate::db::{Db, NewRow, Row, UserNumber};
use crate::support::store_error::StoreResult;

const COLUMNS: &str = "block, period, track, entries";
const BLOCKS_PER_DELETION: u32 = 500;

/// Some blocks in memory. One that is not here is taken to be empty, so load a block before you
/// change it.
#[derive(Default)]
pub(super) struct Blocks {
    blocks: BTreeMap<BlockId, Block>,
    changed: BTreeSet<BlockId>,
    counts: CountChanges,
}

impl Blocks {
    pub(super) async fn load(db: &mut Db<'_>, ids: &BTreeSet<BlockId>) -> StoreResult<Self> {
        let keys = Vec::from_iter(ids.iter().map(|id| id.to_bytes()));
        let keys = keys.iter().map(|key| Some(key.as_slice()));
        Self::read(&db.look_up(COLUMNS, "scores", "id", keys).await?)
    }

    /// Loads one block of users in all periods and tracks.
    pub(super) async fn load_every_period(db: &mut Db<'_>, block: i64) -> StoreResult<Self> {
        let select = format!("SELECT {COLUMNS} FROM scores WHERE id > $1 AND id < $2");
        let [start, end] = [block, block + 1].map(i64::to_be_bytes);
        let select = db
            .statement(select)
            .bind(Some(&start[..]))
            .bind(Some(&end[..]));
        Self::read(&select.rows().await?)
    }

    /// A damaged block counts as empty, so that it cannot stop every other board.
    fn read(rows: &[Row]) -> StoreResult<Self> {
        let mut loaded = Self::default();
        for row in rows {
            let id = BlockId {
                block: row.get("block")?,
                period: row.get("period")?,
                track: row.get("track")?,
            };
            let block = Block::decode(id.block, &row.get::<Vec<u8>>("entries")?);
            if block.is_none() {
                tracing::warn!(track = %id.track, "a block of a board's scores is damaged");
            }
            loaded.blocks.insert(id, block.unwrap_or_default());
        }
        Ok(loaded)
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn ids(&self) -> Vec<BlockId> {
        self.blocks.keys().copied().collect()
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = (UserNumber, Score)> {
        self.blocks.values().flat_map(Block::scores).copied()
    }

    pub(super) fn get(&self, id: BlockId, user: UserNumber) -> Score {
        let block = self.blocks.get(&id);
        block.map_or(Score::NOTHING, |block| block.get(user))
    }

    pub(super) fn set(&mut self, id: BlockId, user: UserNumber, new: Score) {
        let old = self.get(id, user);
        if new == old || new.is_nothing() && old.is_nothing() {
            return;
        }
        for measure in Measure::ALL {
            let [before, after] = [old, new].map(|score| score.merit_among(Among::Named, measure));
            if before != after {
                let board = PeriodBoard {
                    track: id.track,
                    period: id.period,
                    measure,
                };
                self.counts.remove(board.counted(), before);
                self.counts.add(board.counted(), after);
            }
        }
        self.blocks.entry(id).or_default().set(user, new);
        self.changed.insert(id);
    }

    /// Changes the user's score in each of these blocks.
    pub(super) fn change_all(&mut self, user: UserNumber, change: impl Fn(Score) -> Score) {
        for id in self.ids() {
            self.set(id, user, change(self.get(id, user)));
        }
    }

    pub(super) async fn store(self, db: &mut Db<'_>) -> StoreResult<()> {
        // SQLite rewrites the index of every column that is set, changed or not.
        const UPSERT: &str = "INSERT INTO scores {ROWS} ON CONFLICT (id) DO UPDATE SET \
            best_days = excluded.best_days, best_earned = excluded.best_earned, \
            best_amount = excluded.best_amount, best_order = excluded.best_order, \
            best_named_days = excluded.best_named_days, \
            best_named_earned = excluded.best_named_earned, \
            best_named_amount = excluded.best_named_amount, \
            best_named_order = excluded.best_named_order, entries = excluded.entries";
        const DELETE: &str = "DELETE FROM scores WHERE id IN ({VALUES})";
        let encoded = self
            .changed
            .iter()
            .map(|id| Encoded::of(id, &self.blocks[id]));
        let (emptied, kept): (Vec<_>, Vec<_>) =
            encoded.partition(|encoded| encoded.block.scores().is_empty());
        db.defer(UPSERT, &Vec::from_iter(kept.iter().map(Encoded::row)))
            .await?;
        let keys = emptied
            .iter()
            .map(|encoded| [Some(&encoded.key[..]).into()]);
        db.with_values(DELETE, &Vec::from_iter(keys)).await?;
        self.counts.store(db).await
    }
}

/// The blocks with the best values on a board. Of those that tie, the earlier users' come first.
pub(super) async fn best_blocks(
    db: &mut Db<'_>,
    board: PeriodBoard,
    among: Among,
    limit: u32,
) -> StoreResult<BTreeSet<BlockId>> {
    let PeriodBoard { track, period, .. } = board;
    let best = best_column(among, board.measure);
    let select = db.statement(format!(
        "SELECT block FROM scores WHERE period = $1 AND track = $2 AND {best} > 0 \
         ORDER BY {best} DESC, block LIMIT $3"
    ));
    let rows = select.bind(period).bind(&track).bind(limit).rows().await?;
    let read = |row: &Row| {
        Ok(BlockId {
            block: row.get("block")?,
            period,
            track,
        })
    };
    rows.iter().map(read).collect()
}

pub(super) async fn has_blocks_before(db: &mut Db<'_>, period: PeriodId) -> StoreResult<bool> {
    const SELECT: &str = "SELECT block FROM scores WHERE period < $1 ORDER BY period LIMIT 1";
    let row = db.statement(SELECT).bind(period).optional_row().await?;
    Ok(row.is_some())
}

/// Deletes some of the blocks of the periods before this one. Returns whether there were any.
pub(super) async fn delete_blocks_before(db: &mut Db<'_>, period: PeriodId) -> StoreResult<bool> {
    const DELETE: &str = "DELETE FROM scores WHERE id IN \
        (SELECT id FROM scores WHERE period < $1 ORDER BY period LIMIT $2)";
    let delete = db.statement(DELETE).bind(period).bind(BLOCKS_PER_DELETION);
    Ok(delete.run().await? > 0)
}

fn best_column(among: Among, measure: Measure) -> &'static str {
    match (among, measure) {
        (Among::All, Measure::Days) => "best_days",
        (Among::All, Measure::Earned) => "best_earned",
        (Among::All, Measure::Amount) => "best_amount",
        (Among::All, Measure::Order) => "best_order",
        (Among::Named, Measure::Days) => "best_named_days",
        (Among::Named, Measure::Earned) => "best_named_earned",
        (Among::Named, Measure::Amount) => "best_named_amount",
        (Among::Named, Measure::Order) => "best_named_order",
    }
}

struct Encoded<'a> {
    id: &'a BlockId,
    block: &'a Block,
    key: Vec<u8>,
    entries: Vec<u8>,
}

impl<'a> Encoded<'a> {
    fn of(id: &'a BlockId, block: &'a Block) -> Self {
        Self {
            id,
            block,
            key: id.to_bytes(),
            entries: block.encode(),
        }
    }

    fn row(&self) -> NewRow<'_, 13> {
        let best = |among, measure| {
            let merit = self.block.best(among, measure);
            (best_column(among, measure), merit.into())
        };
        [
            ("id", Some(self.key.as_slice()).into()),
            ("block", self.id.block.into()),
            ("period", self.id.period.into()),
            ("track", (&self.id.track).into()),
            best(Among::All, Measure::Days),
            best(Among::All, Measure::Earned),
            best(Among::All, Measure::Amount),
            best(Among::All, Measure::Order),
            best(Among::Named, Measure::Days),
            best(Among::Named, Measure::Earned),
            best(Among::Named, Measure::Amount),
            best(Among::Named, Measure::Order),
            ("entries", Some(self.entries.as_slice()).into()),
        ]
    }
}
