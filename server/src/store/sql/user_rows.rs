//! Writing users' rows.

use std::collections::{BTreeMap, HashMap};

use daybit_shared::Month;
use daybit_shared::wire::{Board, UserId};

use super::Tip;
use super::alarms::store_alarms;
use super::board_counts::{BoardValues, CountChanges};
use super::board_floors::{Floors, Spot};
use super::boards::{Columns, Naming};
use super::cell::{Row, stored_as_number};
use super::installation::take_user_numbers;
use super::known_users::{KnownUser, KnownUsers};
use super::statement::{Db, NewRow};
use super::track_boards::store_track_standings;
use crate::clock::RealTime;
use crate::store::{Alarm, BitNumber, Expiring, Profile, Standing, StoreResult, TrackStanding};

/// Stands for a user in the ledger, in 3 bytes where an id can take 128. It is never used again.
#[derive(Clone, Copy)]
pub(super) struct UserNumber(pub(super) i64);

stored_as_number!(UserNumber, |number| number.0, |n| Some(UserNumber(n)));

/// What a user's row is to become.
pub(super) struct UserUpdate<'a> {
    pub(super) user: &'a UserId,
    pub(super) number: UserNumber,
    pub(super) tip: Tip,
    pub(super) bit: Option<BitNumber>,
    pub(super) committed_at: RealTime,
    pub(super) standing: &'a Standing,
    /// Oldest first. It may name a track twice.
    pub(super) tracks: Vec<TrackStanding>,
    /// Likewise.
    pub(super) alarms: Vec<Alarm>,
}

pub(super) fn read_tip(row: &Row) -> StoreResult<Tip> {
    Ok(Tip {
        incarnation: row.get("life")?,
        revision: row.get("revision")?,
        version: row.get("version")?,
    })
}

/// Gives a number to each of these users who has none. A new user's is stored with their row.
pub(super) async fn number_users<'u>(
    db: &mut Db<'_>,
    users: &[&'u UserId],
    known: &KnownUsers,
) -> StoreResult<HashMap<&'u UserId, UserNumber>> {
    let mut numbers = HashMap::new();
    let mut unnumbered = Vec::new();
    for &user in users {
        match known.get(user).and_then(|known| known.number) {
            Some(number) => drop(numbers.insert(user, number)),
            None => unnumbered.push(user),
        }
    }
    if unnumbered.is_empty() {
        return Ok(numbers);
    }
    let fresh = take_user_numbers(db, unnumbered.len()).await?;
    let mut rows: Vec<NewRow<'_, 2>> = Vec::new();
    for (user, number) in unnumbered.into_iter().zip(fresh) {
        numbers.insert(user, number);
        if known.contains_key(user) {
            rows.push([("user_id", user.into()), ("number", number.into())]);
        }
    }
    db.update("users", &rows).await?;
    Ok(numbers)
}

/// How much of a row a write sets. SQLite rewrites the index of every column that is set, changed
/// or not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Usual,
    WholeRow,
}

impl Reach {
    fn of(old: &KnownUser, new: &Standing) -> Self {
        let has_same_months = or_never(new.oldest_open) == old.oldest_open
            && or_never(new.oldest_archived) == old.oldest_archived;
        if !has_same_months || Naming::of(new) != old.boards.naming {
            Self::WholeRow
        } else {
            Self::Usual
        }
    }

    fn kept_columns(self) -> &'static [&'static str] {
        match self {
            Self::Usual => &["number", "oldest_open", "oldest_archived", "named"],
            Self::WholeRow => &["number"],
        }
    }
}

/// At most one update for each user.
pub(super) async fn store_users(
    db: &mut Db<'_>,
    updates: &[UserUpdate<'_>],
    known: &KnownUsers,
) -> StoreResult<()> {
    let lower_names: Vec<_> = updates
        .iter()
        .map(|update| lower_name(update.standing))
        .collect();
    let floors = Floors::read(db).await?;
    let mut counts = CountChanges::default();
    let mut rows = BTreeMap::<Reach, Vec<_>>::new();
    for (update, lower_name) in updates.iter().zip(&lower_names) {
        let old = known.get(update.user);
        counts.add(BoardValues::of(update.standing));
        if let Some(old) = old {
            counts.remove(old.boards);
        }
        let reach = old.map_or(Reach::WholeRow, |old| Reach::of(old, update.standing));
        let row = update.row(lower_name.as_deref(), &floors);
        rows.entry(reach).or_default().push(row);
    }
    for (reach, rows) in rows {
        db.upsert("users", &rows, reach.kept_columns()).await?;
    }
    store_track_standings(db, updates, known).await?;
    store_alarms(db, updates).await?;
    counts.store(db).await
}

/// What a search by name looks in. The databases disagree about letter case beyond ASCII.
pub(super) fn lower_name(standing: &Standing) -> Option<String> {
    standing.name.as_deref().map(str::to_lowercase)
}

/// The columns take no null. No month is due for archiving later than the last.
fn or_never(month: Option<Month>) -> Month {
    month.unwrap_or(Month::LAST)
}

pub(super) fn profile_columns(profile: Option<&Profile>) -> NewRow<'_, 3> {
    [
        (
            "zone",
            profile.and_then(|profile| profile.zone.as_deref()).into(),
        ),
        (
            "checked_until",
            profile.and_then(|profile| profile.checked_until).into(),
        ),
        (
            "record",
            profile.map(|profile| profile.record.0.as_slice()).into(),
        ),
    ]
}

impl<'a> UserUpdate<'a> {
    fn row(&self, lower_name: Option<&'a str>, floors: &Floors) -> NewRow<'a, 25> {
        let standing = self.standing;
        let indexed = |board| {
            let is_indexed = floors.is_indexed(self.spot(board));
            (Columns::of(board).indexed, is_indexed.into())
        };
        let [zone, checked_until, record] = profile_columns(standing.profile.as_ref());
        [
            ("user_id", self.user.into()),
            ("number", self.number.into()),
            ("life", self.tip.incarnation.into()),
            ("revision", self.tip.revision.into()),
            ("version", self.tip.version.into()),
            ("bit_number", self.bit.into()),
            ("committed_at", self.committed_at.into()),
            ("name", standing.name.as_deref().unwrap_or_default().into()),
            ("named", Naming::of(standing).into()),
            ("lower_name", lower_name.into()),
            ("streak", standing.streak.value.into()),
            ("streak_until", standing.streak.until.into()),
            ("month_days", standing.month_count.value.into()),
            ("month_until", standing.month_count.until.into()),
            ("longest", standing.longest.into()),
            ("points", standing.points.into()),
            ("oldest_open", or_never(standing.oldest_open).into()),
            ("oldest_archived", or_never(standing.oldest_archived).into()),
            indexed(Board::Current),
            indexed(Board::Month),
            indexed(Board::Longest),
            indexed(Board::Points),
            zone,
            checked_until,
            record,
        ]
    }

    fn spot(&self, board: Board) -> Spot<'a> {
        let standing = self.standing;
        let ending = |value: Expiring| (value.value.into(), Some(value.until));
        let (value, until) = match board {
            Board::Current => ending(standing.streak),
            Board::Month => ending(standing.month_count),
            Board::Longest => (standing.longest.into(), None),
            Board::Points => (standing.points, None),
        };
        Spot {
            board,
            naming: Naming::of(standing),
            value,
            user: self.user,
            until,
        }
    }
}
