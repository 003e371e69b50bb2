//! Works out users' scores again, in all periods.
//!
//! A write that reaches all of a user's periods puts them in the table `recounts`. When none is
//! waiting there, a pass over all users goes on, if one is under way.

use std::collections::BTreeSet;

use daybit_shared::{EventType, TrackId};

use super::block::block_of;
use super::edits::Edits;
use super::rows::Blocks;
use super::score::Score;
use super::scoring::Scoring;
use crate::boards::rows::load_standings;
use crate::boards::standing::Visibility;
use crate::db::{Db, Position, Row, UserNumber};
use crate::ledger::{before_events_of, events_of_kinds, feed_hours};
use crate::records::{Record, load_users_by_number};
use crate::rules::Rulebook;
use crate::support::store_error::StoreResult;

/// The events that earn points or take them back. Activities make most of a long ledger, and are
/// not among them.
const EARNING: [EventType; 5] = [
    EventType::Checked,
    EventType::MadeUp,
    EventType::StreakRepaired,
    EventType::Excused,
    EventType::Undone,
];

/// One transaction reads about this many events and blocks. Fewer would make it rewrite the same
/// blocks too often, and more would keep check-ins waiting.
const ROWS_PER_CHUNK: usize = 4096;
/// Loading a user costs about as much as this many of those.
const ROWS_PER_USER: usize = 8;
const USERS_PER_CHUNK: usize = ROWS_PER_CHUNK / ROWS_PER_USER;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::boards) enum Recount {
    /// The user was named or hidden, or no longer is. Users can cause this at will, so it reads no
    /// ledger.
    Visibility,
    Everything,
}

#[derive(Clone, Copy)]
struct Waiting {
    user: UserNumber,
    recount: Recount,
}

pub(in crate::boards) async fn queue_recounts(
    db: &mut Db<'_>,
    users: Vec<UserNumber>,
    recount: Recount,
) -> StoreResult<()> {
    const UPSERT: &str = "INSERT INTO recounts {ROWS} ON CONFLICT (number) \
        DO UPDATE SET needs_ledger = 1 WHERE excluded.needs_ledger = 1";
    let needs_ledger = recount == Recount::Everything;
    let row = |user: UserNumber| {
        [
            ("number", user.into()),
            ("needs_ledger", needs_ledger.into()),
        ]
    };
    let rows = Vec::from_iter(BTreeSet::from_iter(users).into_iter().map(row));
    db.defer(UPSERT, &rows).await
}

pub(in crate::boards) async fn recount_some(
    db: &mut Db<'_>,
    book: &Rulebook,
    scoring: &mut Scoring,
) -> StoreResult<()> {
    const DELETE: &str = "DELETE FROM recounts WHERE number IN ({VALUES})";
    let queued = queued_users(db).await?;
    if !queued.is_empty() {
        let done = recount_first(db, book, scoring, &queued).await?;
        let numbers = queued[..done].iter().map(|waiting| [waiting.user.into()]);
        db.with_values(DELETE, &Vec::from_iter(numbers)).await?;
        if done < queued.len() {
            return Ok(());
        }
    }
    if let Some(UserNumber(next)) = scoring.coverage.next_in_pass() {
        let numbers = (1..=next).rev().take(USERS_PER_CHUNK);
        let users = Vec::from_iter(numbers.map(|number| Waiting {
            user: UserNumber(number),
            recount: Recount::Everything,
        }));
        let done = recount_first(db, book, scoring, &users).await?;
        scoring
            .coverage
            .continue_pass_at(UserNumber(next - done as i64));
    }
    Ok(())
}

async fn queued_users(db: &mut Db<'_>) -> StoreResult<Vec<Waiting>> {
    const SELECT: &str = "SELECT number, needs_ledger FROM recounts ORDER BY number LIMIT $1";
    let rows = db
        .statement(SELECT)
        .bind(USERS_PER_CHUNK as u64)
        .rows()
        .await?;
    let read = |row: &Row| {
        let recount = if row.get("needs_ledger")? {
            Recount::Everything
        } else {
            Recount::Visibility
        };
        let user = row.get("number")?;
        Ok(Waiting { user, recount })
    };
    rows.iter().map(read).collect()
}

/// Recounts as many of the users as one transaction should, and returns how many that was.
async fn recount_first(
    db: &mut Db<'_>,
    book: &Rulebook,
    scoring: &mut Scoring,
    users: &[Waiting],
) -> StoreResult<usize> {
    let since = before_events_of(scoring.coverage.scored_days().from);
    let events_after = feed_hours::before_first_from(db, since).await?;
    let mut recounter = Recounter {
        book,
        scoring,
        events_after: events_after.unwrap_or(Position::END),
        rows_read: 0,
        users_done: 0,
    };
    for in_block in users.chunk_by(|one, other| block_of(one.user) == block_of(other.user)) {
        if recounter.rows_read >= ROWS_PER_CHUNK {
            break;
        }
        recounter.recount_block(db, in_block).await?;
    }
    Ok(recounter.users_done)
}

struct Recounter<'a> {
    book: &'a Rulebook,
    scoring: &'a mut Scoring,
    /// No event about a scored day comes before this position.
    events_after: Position,
    rows_read: usize,
    users_done: usize,
}

impl Recounter<'_> {
    /// The users are all in one block.
    async fn recount_block(&mut self, db: &mut Db<'_>, users: &[Waiting]) -> StoreResult<()> {
        let rows =
            load_users_by_number(db, users.iter().map(|waiting| waiting.user).collect()).await?;
        let standings =
            load_standings(db, &Vec::from_iter(rows.iter().map(|row| &row.user))).await?;
        let mut blocks = Blocks::load_every_period(db, block_of(users[0].user)).await?;
        for &Waiting { user, recount } in users {
            if self.rows_read >= ROWS_PER_CHUNK {
                break;
            }
            let row = rows.iter().find(|row| row.number == user);
            if let Some(row) = row
                && let Ok(record) = row.record()
            {
                // The record may be ahead of the standings, and only a change of theirs is noticed.
                let standing = standings.get(&(row.user.clone(), TrackId::DEFAULT));
                let in_record = Visibility::of(&record.settings);
                let visibility = standing.map_or(in_record, |standing| standing.visibility);
                match recount {
                    Recount::Visibility => blocks.change_all(user, |score| Score {
                        visibility,
                        ..score
                    }),
                    Recount::Everything => {
                        self.rescore(db, &mut blocks, user, &record, visibility)
                            .await?
                    }
                }
            } else {
                // A user who is erased, or cannot be read, has no scores.
                blocks.change_all(user, |_| Score::NOTHING);
            }
            // Looking at a block in memory costs less than reading it.
            self.rows_read += ROWS_PER_USER.max(blocks.len() / 4);
            self.users_done += 1;
        }
        self.rows_read += blocks.len();
        blocks.store(db).await
    }

    async fn rescore(
        &mut self,
        db: &mut Db<'_>,
        blocks: &mut Blocks,
        user: UserNumber,
        record: &Record,
        visibility: Visibility,
    ) -> StoreResult<()> {
        let Scoring { through, coverage } = self.scoring;
        coverage.add_tracks_of(record, self.book);
        let mut edits = Edits::new(user, record, coverage);
        edits.touch_all();
        for event in events_of_kinds(db, user, &EARNING, self.events_after, *through).await? {
            edits.add(&event);
            self.rows_read += 1;
        }
        for id in BTreeSet::from_iter(edits.ids().chain(blocks.ids())) {
            blocks.set(id, user, edits.applied_to(Score::NOTHING, id, visibility));
        }
        Ok(())
    }
}
