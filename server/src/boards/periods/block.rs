//! The scores of users whose numbers follow each other, and the bytes in which they are stored.

use daybit_shared::TrackId;
use serde::{Deserialize, Serialize};

use super::score::{Measure, PeriodId, Score};
use crate::boards::Among;
use crate::boards::standing::Visibility;
use crate::db::{Number, UserNumber};

/// A check-in rewrites three blocks, and a board's top looks at the best value of each of a
/// period's. This size keeps both quick with a million users.
const USERS_PER_BLOCK: i64 = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BlockId {
    pub(super) block: i64,
    pub(super) period: PeriodId,
    pub(super) track: TrackId,
}

impl BlockId {
    pub(super) fn of(user: UserNumber, period: PeriodId, track: TrackId) -> Self {
        Self {
            block: block_of(user),
            period,
            track,
        }
    }

    /// The blocks of the same users stay together, in all periods and tracks.
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let block = self.block.to_be_bytes();
        [
            &block[..],
            &self.period.0.to_be_bytes(),
            self.track.as_bytes(),
        ]
        .concat()
    }
}

pub(super) fn block_of(user: UserNumber) -> i64 {
    user.0 / USERS_PER_BLOCK
}

/// The users who have a score, in the order of their numbers.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Block(Vec<(UserNumber, Score)>);

#[derive(Serialize, Deserialize)]
struct StoredScore {
    /// The user's place in the block.
    offset: u8,
    visibility: u8,
    days: u32,
    earned: i64,
    amount: i64,
    /// 0 if there is none.
    order: u32,
}

impl Block {
    pub(super) fn scores(&self) -> &[(UserNumber, Score)] {
        &self.0
    }

    pub(super) fn get(&self, user: UserNumber) -> Score {
        self.position(user)
            .map_or(Score::NOTHING, |found| self.0[found].1)
    }

    pub(super) fn set(&mut self, user: UserNumber, score: Score) {
        match self.position(user) {
            Ok(found) if score.is_nothing() => drop(self.0.remove(found)),
            Ok(found) => self.0[found].1 = score,
            Err(_) if score.is_nothing() => {}
            Err(gap) => self.0.insert(gap, (user, score)),
        }
    }

    pub(super) fn best(&self, among: Among, measure: Measure) -> i64 {
        let merits = self
            .0
            .iter()
            .map(|(_, score)| score.merit_among(among, measure));
        merits.max().unwrap_or(0)
    }

    fn position(&self, user: UserNumber) -> Result<usize, usize> {
        self.0.binary_search_by_key(&user, |(number, _)| *number)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let stored = self.0.iter().map(|(user, score)| StoredScore {
            offset: (user.0 % USERS_PER_BLOCK) as u8,
            visibility: score.visibility.to_number() as u8,
            days: score.days,
            earned: score.earned,
            amount: score.amount,
            order: score.order.unwrap_or(0),
        });
        postcard::to_extend(&Vec::from_iter(stored), Vec::new()).expect("every length is known")
    }

    /// `None` if the bytes are damaged.
    pub(super) fn decode(block: i64, bytes: &[u8]) -> Option<Self> {
        let read = |stored: StoredScore| {
            let user = UserNumber(block * USERS_PER_BLOCK + i64::from(stored.offset));
            let score = Score {
                visibility: Visibility::from_number(stored.visibility.into())?,
                days: stored.days,
                earned: stored.earned,
                amount: stored.amount,
                order: (stored.order > 0).then_some(stored.order),
            };
            Some((user, score))
        };
        let stored: Vec<StoredScore> = postcard::from_bytes(bytes).ok()?;
        stored
            .into_iter()
            .map(read)
            .collect::<Option<_>>()
            .map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_bytes_do_not_change() {
        let score = Score {
            visibility: Visibility::Named,
            days: 1,
            earned: 10,
            amount: 100,
            order: Some(300),
        };
        let mut block = Block::default();
        block.set(UserNumber(130), score);
        let bytes = [1, 2, 1, 1, 20, 200, 1, 172, 2];
        assert_eq!(block.encode(), bytes);
        assert_eq!(Block::decode(1, &bytes), Some(block));
    }

    #[test]
    fn a_score_takes_at_most_24_bytes() {
        let largest = Score {
            visibility: Visibility::Hidden,
            days: 31,
            earned: i64::MAX,
            amount: 31 * i64::from(u32::MAX),
            order: Some(u32::MAX),
        };
        let mut block = Block::default();
        block.set(UserNumber(127), largest);
        assert_eq!(block.encode().len() - Block::default().encode().len(), 24);
    }
}
