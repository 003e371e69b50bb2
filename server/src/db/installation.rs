//! The single row of the table `installation`: this database's id, and its sequences.

use super::Sql;
use super::driver::Row;
use super::ids::{BatchId, InstallationId, Position, UserNumber};
use super::statement::Db;
use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};

/// 2026-01-01. Counting from there keeps a position within six bytes for decades.
const FEED_EPOCH_MILLIS: i64 = 1_767_225_600_000;

pub(crate) struct Installation {
    pub(crate) id: InstallationId,
    /// Whether a server has confirmed that no other installation uses this one's Redis.
    pub(crate) is_claimed: bool,
    /// The key from which random prizes are derived.
    pub(crate) dice_key: Vec<u8>,
}

/// The sequences, which advance only under the write lock.
#[derive(Clone, PartialEq)]
pub(crate) struct Sequences {
    pub(crate) feed_end: Position,
    pub(crate) last_user: UserNumber,
    pub(crate) last_batch: BatchId,
    /// The last batch that the leaderboards include.
    pub(crate) boards_through: Position,
    /// It changes with every change of the rules.
    pub(crate) rules_nonce: Option<i64>,
    /// How many have checked in on the latest dates, as JSON.
    pub(crate) day_orders: String,
}

impl Sequences {
    /// Reads the sequences from the row of `installation`.
    pub(super) fn read(rows: &[Row]) -> StoreResult<Self> {
        let [row] = rows else {
            return Err(Store::Sql.damaged("the table `installation` must have one row"));
        };
        Ok(Self {
            feed_end: row.get("feed_end")?,
            last_user: row.get("last_user_number")?,
            last_batch: BatchId {
                position: row.get("last_batch")?,
                token: row.get("last_token")?,
            },
            boards_through: row.get("boards_through")?,
            rules_nonce: row.get("rules_nonce")?,
            day_orders: row.get("day_orders")?,
        })
    }

    /// Stores the transaction's sequences if they differ from `self`.
    pub(super) async fn store_changes(self, db: &mut Db<'_>) -> StoreResult<()> {
        const UPDATE: &str = "UPDATE installation SET feed_end = column1, \
            last_user_number = column2, last_batch = column3, last_token = column4, \
            boards_through = column5, rules_nonce = column6, day_orders = column7 \
            FROM ({VALUES}) AS new";
        let new = db.locked_sequences().clone();
        if new == self {
            return Ok(());
        }
        let row = [
            ("feed_end", new.feed_end.into()),
            ("last_user_number", new.last_user.into()),
            ("last_batch", new.last_batch.position.into()),
            ("last_token", new.last_batch.token.into()),
            ("boards_through", new.boards_through.into()),
            ("rules_nonce", new.rules_nonce.into()),
            ("day_orders", new.day_orders.as_str().into()),
        ];
        db.defer(UPDATE, &[row]).await
    }
}

impl Sql {
    /// Reads the installation. A new database gets its id and its dice key here.
    pub(crate) async fn installation(&self) -> StoreResult<Installation> {
        const INITIALIZE: &str = "UPDATE installation SET id = CASE id WHEN '' THEN $1 ELSE id END, \
            dice_key = COALESCE(dice_key, $2) RETURNING id, is_claimed, dice_key";
        let new_id = InstallationId::random();
        let new_key: [u8; 32] = rand::random();
        self.write(async |db| {
            let update = db.statement(INITIALIZE).bind(new_id.0.as_str());
            let row = update.bind(Some(new_key.as_slice())).row().await?;
            Ok(Installation {
                id: InstallationId(row.get("id")?),
                is_claimed: row.get("is_claimed")?,
                dice_key: row.get("dice_key")?,
            })
        })
        .await
    }

    pub(crate) async fn dice_key(&self) -> StoreResult<Vec<u8>> {
        const SELECT: &str = "SELECT dice_key FROM installation";
        self.without_transaction(async |db| db.statement(SELECT).row().await?.get("dice_key"))
            .await
    }

    pub(crate) async fn mark_claimed(&self) -> StoreResult<()> {
        const CLAIM: &str = "UPDATE installation SET is_claimed = 1";
        self.write(async |db| db.statement(CLAIM).run().await)
            .await?;
        Ok(())
    }

    pub(crate) async fn sequences(&self) -> StoreResult<Sequences> {
        self.without_transaction(async |db| db.sequences().await)
            .await
    }

    /// Whether a future event could get this position, or an earlier one.
    pub(crate) async fn is_ahead_of_feed(&self, position: Position) -> StoreResult<bool> {
        Ok(position > position_by_time() && position > self.sequences().await?.feed_end)
    }

    /// Makes a write that changes nothing of use. Taking the lock alone would work on a full disk.
    pub(crate) async fn try_write(&self) -> StoreResult<()> {
        const NOTE: &str = "UPDATE installation SET probed_at = $1";
        self.write(async |db| db.statement(NOTE).bind(RealTime::now()).run().await)
            .await?;
        Ok(())
    }

    /// Notes that this database has turned out to be an earlier copy.
    pub(crate) async fn note_going_back(&self) -> StoreResult<()> {
        const NOTE: &str = "UPDATE installation SET went_back_at = $1";
        self.write(async |db| db.statement(NOTE).bind(RealTime::now()).run().await)
            .await?;
        Ok(())
    }

    pub(crate) async fn went_back_at(&self) -> StoreResult<Option<RealTime>> {
        const SELECT: &str = "SELECT went_back_at FROM installation";
        self.without_transaction(async |db| db.statement(SELECT).row().await?.get("went_back_at"))
            .await
    }
}

impl Db<'_> {
    pub(crate) async fn sequences(&mut self) -> StoreResult<Sequences> {
        const SELECT: &str = "SELECT feed_end, last_user_number, last_batch, last_token, \
            boards_through, rules_nonce, day_orders FROM installation";
        match &self.sequences {
            Some(sequences) => Ok(sequences.clone()),
            None => Sequences::read(&self.statement(SELECT).rows().await?),
        }
    }

    pub(crate) async fn set_dice_key(&mut self, key: &[u8]) -> StoreResult<()> {
        const SET: &str = "UPDATE installation SET dice_key = $1";
        self.statement(SET).bind(Some(key)).run().await?;
        Ok(())
    }

    pub(crate) fn locked_sequences(&mut self) -> &mut Sequences {
        self.sequences.as_mut().expect("it holds the write lock")
    }

    /// Reserves `count` positions. Positions keep up with real time, so a database that goes back
    /// to an earlier copy does not reuse positions that a reader has already passed.
    pub(crate) fn take_positions(
        &mut self,
        count: usize,
    ) -> impl Iterator<Item = Position> + use<> {
        let sequences = self.locked_sequences();
        let before = sequences.feed_end.max(position_by_time()).0;
        sequences.feed_end = Position(before + count as i64);
        (before + 1..=sequences.feed_end.0).map(Position)
    }

    pub(crate) fn take_user_number(&mut self) -> UserNumber {
        let sequences = self.locked_sequences();
        sequences.last_user.0 += 1;
        sequences.last_user
    }
}

/// Every position that is handed out from now on lies beyond this one.
fn position_by_time() -> Position {
    let millis = RealTime::now().unix_millis() - FEED_EPOCH_MILLIS;
    Position(millis * Position::PER_MILLISECOND)
}
