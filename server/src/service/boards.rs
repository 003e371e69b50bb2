//! Leaderboards. They come from SQL, so they cost no Redis memory and trail a write by one drain.

use daybit_shared::wire::{Board, Entry};

use super::{Result, Seen, Service};
use crate::store::error::StoreResult;

impl Service {
    pub(crate) async fn leaderboard(
        &self,
        board: Board,
        limit: u32,
        named_only: bool,
    ) -> Result<Vec<Entry>> {
        let now = self.clock.now().timestamp();
        let mut rows = self.sql.top(board, true, now, limit.into()).await?;
        if !named_only {
            rows.extend(self.sql.top(board, false, now, limit.into()).await?);
            rows.sort_by(|(user, _, value), (other_user, _, other)| {
                other.cmp(value).then_with(|| user.cmp(other_user))
            });
            rows.truncate(limit as usize);
        }
        let mut entries = Vec::<Entry>::with_capacity(rows.len());
        for ((user, name, value), place) in rows.into_iter().zip(1..) {
            let rank = entries
                .last()
                .filter(|above| above.value == value)
                .map_or(place, |tied| tied.rank);
            entries.push(Entry {
                rank,
                user,
                name: Some(name).filter(|name| !name.is_empty()),
                value,
            });
        }
        Ok(entries)
    }

    /// The user's rank among those with a name, and their value, if they have one.
    pub(crate) async fn place(
        &self,
        board: Board,
        Seen { turn, moment, .. }: &Seen<'_>,
    ) -> Result<Option<(u64, i64)>> {
        let value = match board {
            Board::Current => turn.streak().current.into(),
            Board::Longest => turn.streak().longest.into(),
            Board::Month => turn
                .user()
                .history
                .marks(turn.today().month())
                .checked
                .count()
                .into(),
            Board::Points => turn.user().account.balances.points,
        };
        if value == 0 {
            return Ok(None);
        }
        Ok(Some((
            self.sql
                .named_above(board, value, moment.now.timestamp())
                .await?
                .cast_unsigned()
                + 1,
            value,
        )))
    }

    /// Keeps the boards quick. No answer depends on it.
    pub(crate) async fn sweep_boards(&self) -> StoreResult<()> {
        let mut next = Some(String::new());
        while let Some(after) = next {
            next = self
                .sql
                .sweep_standings(self.clock.now().timestamp(), &after)
                .await?;
        }
        Ok(())
    }
}
