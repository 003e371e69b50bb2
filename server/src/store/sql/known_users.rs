//! What a write needs to know of the users' rows that are there.

use std::collections::HashMap;

use daybit_shared::{Month, wire::UserId};
use serde::Deserialize;

use super::board_counts::BoardValues;
use super::cell::{Cell, from_number_in};
use super::statement::{Db, LookedUp};
use super::{Tip, user_rows::UserNumber};
use crate::store::StoreResult;

pub(super) struct KnownUser {
    /// `None` until the user has an event in format 2.
    pub(super) number: Option<UserNumber>,
    pub(super) tip: Tip,
    pub(super) boards: BoardValues,
    pub(super) oldest_open: Month,
    pub(super) oldest_archived: Month,
}

pub(super) type KnownUsers = HashMap<UserId, KnownUser>;

#[derive(Deserialize)]
struct Found {
    user_id: UserId,
    number: Option<i64>,
    life: i64,
    revision: i64,
    version: Option<i64>,
    oldest_open: i64,
    oldest_archived: i64,
    named: i64,
    streak: i64,
    longest: i64,
    month_days: i64,
    points: i64,
}

impl LookedUp for Found {
    const TABLE: &str = "users";
    const KEY: &str = "user_id";
    const COLUMNS: &str = "user_id, number, life, revision, version, oldest_open, \
                           oldest_archived, named, streak, longest, month_days, points";
}

/// Those of these users who have a row.
pub(super) async fn known_users(db: &mut Db<'_>, users: &[&UserId]) -> StoreResult<KnownUsers> {
    let ids: Vec<_> = users.iter().map(|user| Cell::from(*user)).collect();
    let rows: Vec<Found> = db.look_up(&ids).await?;
    let mut known = HashMap::with_capacity(rows.len());
    for row in rows {
        let user = row.read()?;
        known.insert(row.user_id, user);
    }
    Ok(known)
}

impl Found {
    fn read(&self) -> StoreResult<KnownUser> {
        let number = self.number.map(|number| from_number_in("number", number));
        let version = self.version.map(|bits| from_number_in("version", bits));
        Ok(KnownUser {
            number: number.transpose()?,
            tip: Tip {
                incarnation: from_number_in("life", self.life)?,
                revision: from_number_in("revision", self.revision)?,
                version: version.transpose()?,
            },
            boards: BoardValues {
                naming: from_number_in("named", self.named)?,
                streak: self.streak,
                longest: self.longest,
                month_count: self.month_days,
                points: self.points,
            },
            oldest_open: from_number_in("oldest_open", self.oldest_open)?,
            oldest_archived: from_number_in("oldest_archived", self.oldest_archived)?,
        })
    }
}
