//! Works out users' scores from the start, from their records and their ledgers.
//!
//! One user is recounted after they were merged, erased, named or hidden. All users are after an
//! upgrade, and when `stats.days` rises or a track's `week_start` changes.

use std::collections::BTreeSet;

use daybit_shared::{Day, DayRange, EventType};

use super::block::block_of;
use super::edits::{Calendar, Edits};
use super::old_periods::delete_some_before;
use super::rows::Blocks;
use super::score::Score;
use crate::boards::progress::Scoring;
use crate::db::{Db, Position, UserNumber};
use crate::ledger::{before_events_of, events_of_kinds, feed_hours};
use crate::records::{Record, load_users_by_number};
use crate::rules::Rulebook;
use crate::support::store_error::StoreResult;

/// The events that earn points, or give or take an order. Activities make most of a long ledger,
/// and are not among them.
const SCORED: [EventType; 7] = [
    EventType::Checked,
    EventType::MadeUp,
    EventType::StreakRepaired,
    EventType::Excused,
    EventType::Undone,
    EventType::Corrected,
    EventType::ImportUndone,
];

/// Reading this many events or blocks takes about as long as adding one check-in to the boards.
const ROWS_PER_WEIGHT: usize = 8;

/// The queue is kept short, so that a user who is hidden meanwhile does not wait for all others.
const USERS_QUEUED_AT_ONCE: i64 = 1024;

pub(in crate::boards) async fn queue_recounts(
    db: &mut Db<'_>,
    users: &[UserNumber],
) -> StoreResult<()> {
    let rows = Vec::from_iter(users.iter().map(|user| [("number", (*user).into())]));
    db.defer("INSERT INTO recounts {ROWS} ON CONFLICT DO NOTHING", &rows)
        .await
}

/// It may only do some of the work that has to come first. Then call it again.
pub(in crate::boards) async fn begin_recount_of_all(
    db: &mut Db<'_>,
    scoring: &mut Scoring,
    earlier_start: Option<Day>,
    book: &Rulebook,
) -> StoreResult<()> {
    // The blocks and the counts of a period that is half deleted do not agree.
    if let Some(kept_from) = scoring.kept_from
        && delete_some_before(db, kept_from).await?
    {
        return Ok(());
    }
    if scoring.has_other_weeks_than(book) {
        scoring.week_starts.clear();
        scoring.whole_from = None;
    }
    scoring.kept_from = earlier_start.or(scoring.kept_from);
    scoring.recount_through = db.locked_sequences().last_user;
    Ok(())
}

/// Recounts some of the users who are waiting, and notes when all users have been.
pub(in crate::boards) async fn recount_some(
    db: &mut Db<'_>,
    book: &Rulebook,
    scoring: &mut Scoring,
    weight: usize,
) -> StoreResult<()> {
    let mut waiting = waiting_users(db, weight).await?;
    if waiting.is_empty() && scoring.is_recounting_all() {
        queue_next_users(db, scoring).await?;
        waiting = waiting_users(db, weight).await?;
    }
    if waiting.is_empty() {
        return Ok(());
    }
    let days = scored_days(scoring);
    let first_events = feed_hours::before_first_from(db, before_events_of(days.from)).await?;
    let mut recounter = Recounter {
        days,
        events_after: first_events.unwrap_or(Position::END),
        calendar: Calendar { book, scoring },
        rows_left: weight * ROWS_PER_WEIGHT,
        done: Vec::new(),
    };
    for users in waiting.chunk_by(|one, other| block_of(*one) == block_of(*other)) {
        if recounter.rows_left > 0 {
            recounter.recount_block(db, users).await?;
        }
    }
    let done = Vec::from_iter(recounter.done.iter().map(|user| [(*user).into()]));
    db.with_values("DELETE FROM recounts WHERE number IN ({VALUES})", &done)
        .await?;
    Ok(())
}

/// A month or a week that is kept can begin before the first day that is.
fn scored_days(scoring: &Scoring) -> DayRange {
    let kept_from = scoring.kept_from.unwrap_or(Day::LAST);
    DayRange {
        from: kept_from.month().first_day().min(kept_from.plus(-6)),
        to: Day::LAST,
    }
}

async fn waiting_users(db: &mut Db<'_>, most: usize) -> StoreResult<Vec<UserNumber>> {
    let select = db.statement("SELECT number FROM recounts ORDER BY number LIMIT $1");
    let rows = select.bind(most as u64).rows().await?;
    rows.iter().map(|row| row.get("number")).collect()
}

/// Goes from the newest user to the oldest. If none is left, every period is whole.
async fn queue_next_users(db: &mut Db<'_>, scoring: &mut Scoring) -> StoreResult<()> {
    let UserNumber(last) = scoring.recount_through;
    if last == 0 {
        scoring.whole_from = scoring.kept_from;
        return Ok(());
    }
    let left = (last - USERS_QUEUED_AT_ONCE).max(0);
    scoring.recount_through = UserNumber(left);
    queue_recounts(db, &Vec::from_iter((left + 1..=last).map(UserNumber))).await
}

struct Recounter<'a> {
    calendar: Calendar<'a>,
    days: DayRange,
    /// No event about those days comes before this position.
    events_after: Position,
    /// How many more events and blocks this transaction should read.
    rows_left: usize,
    done: Vec<UserNumber>,
}

impl Recounter<'_> {
    /// The users are all in one block. It recounts at least the first.
    async fn recount_block(&mut self, db: &mut Db<'_>, users: &[UserNumber]) -> StoreResult<()> {
        let rows = load_users_by_number(db, users.to_vec()).await?;
        let mut blocks = Blocks::load_every_period(db, block_of(users[0])).await?;
        let blocks_read = blocks.ids().len();
        for &user in users {
            // A user who is erased, or cannot be read, has no scores.
            let row = rows.iter().find(|row| row.number == user);
            let record = row.and_then(|row| row.record().ok()).unwrap_or_default();
            let edits = self.edits_from_nothing(db, user, &record).await?;
            for id in BTreeSet::from_iter(edits.ids().chain(blocks.ids())) {
                blocks.set(id, user, edits.applied_to(Score::NOTHING, id, &record));
            }
            self.done.push(user);
            if self.rows_left == 0 {
                break;
            }
        }
        self.rows_left = self.rows_left.saturating_sub(blocks_read);
        blocks.store(db).await
    }

    async fn edits_from_nothing(
        &mut self,
        db: &mut Db<'_>,
        user: UserNumber,
        record: &Record,
    ) -> StoreResult<Edits> {
        let mut edits = Edits::new(user);
        let days = self.days;
        for (&track, track_record) in record.tracks.iter() {
            let months = track_record.history.months().iter();
            let checked = months.flat_map(|(month, marks)| {
                marks
                    .checked
                    .offsets()
                    .filter_map(|offset| month.day_at(offset))
            });
            let active = track_record.activity.within(days).map(|entry| entry.day);
            for day in checked.filter(|day| days.contains(*day)).chain(active) {
                edits.touch(&mut self.calendar, track, day);
            }
        }
        let through = self.calendar.scoring.through;
        let events = events_of_kinds(db, user, &SCORED, self.events_after, through).await?;
        for event in &events {
            edits.add(&mut self.calendar, event);
        }
        let rows_read = 1 + events.len().max(edits.ids().count());
        self.rows_left = self.rows_left.saturating_sub(rows_read);
        Ok(edits)
    }
}
