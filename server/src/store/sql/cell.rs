//! How each of daybit's types is written to a column, and read from one.

use daybit_shared::{Day, DaySet, Month, Revision, Timestamp, TrackId, wire::UserId};
use sqlx::any::AnyRow;
use sqlx::{Row as _, ValueRef};

use crate::clock::RealTime;
use crate::store::{
    BitNumber, Incarnation, Position, ServerId, Store, StoreResult, Version, redis::Shard,
};

/// A value to bind. A null has a type, because PostgreSQL fixes the types of a statement's
/// parameters when it first prepares it.
#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    Number(Option<i64>),
    Text(Option<&'a str>),
    Bytes(Option<&'a [u8]>),
}

/// A type that is stored as an integer.
pub(super) trait Number: Sized {
    fn to_number(self) -> i64;

    /// `None` if no value is stored as this number.
    fn from_number(number: i64) -> Option<Self>;
}

impl<T: Number> From<T> for Cell<'_> {
    fn from(value: T) -> Self {
        Self::Number(Some(value.to_number()))
    }
}

impl<T: Number> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        Self::Number(value.map(Number::to_number))
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text))
    }
}

impl<'a> From<Option<&'a str>> for Cell<'a> {
    fn from(text: Option<&'a str>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<Option<&'a [u8]>> for Cell<'a> {
    fn from(bytes: Option<&'a [u8]>) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a> From<&'a UserId> for Cell<'a> {
    fn from(user: &'a UserId) -> Self {
        Self::Text(Some(user))
    }
}

impl<'a> From<&'a TrackId> for Cell<'a> {
    fn from(track: &'a TrackId) -> Self {
        Self::Text(Some(track))
    }
}

/// A row that a statement returned. Its columns go by name.
pub(super) struct Row(pub(super) AnyRow);

impl Row {
    pub(super) fn get<T: FromColumn>(&self, column: &str) -> StoreResult<T> {
        T::from_column(&self.0, column)
    }
}

pub(super) trait FromColumn: Sized {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self>;
}

impl<T: Number> FromColumn for T {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        from_number_in(column, row.try_get(column)?)
    }
}

pub(super) fn from_number_in<T: Number>(column: &str, number: i64) -> StoreResult<T> {
    T::from_number(number).ok_or_else(|| Store::Sql.damaged(format!("{column} is {number}")))
}

impl FromColumn for String {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        Ok(row.try_get(column)?)
    }
}

impl FromColumn for Vec<u8> {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        Ok(row.try_get(column)?)
    }
}

impl FromColumn for UserId {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        let parsed = String::from_column(row, column)?.parse();
        parsed.map_err(|error| Store::Sql.damaged(format!("{column}: {error}")))
    }
}

impl FromColumn for TrackId {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        let parsed = String::from_column(row, column)?.parse();
        parsed.map_err(|error| Store::Sql.damaged(format!("{column}: {error}")))
    }
}

impl<T: FromColumn> FromColumn for Option<T> {
    fn from_column(row: &AnyRow, column: &str) -> StoreResult<Self> {
        if row.try_get_raw(column)?.is_null() {
            return Ok(None);
        }
        T::from_column(row, column).map(Some)
    }
}

/// Takes the type, the way to its number, and the way back.
macro_rules! stored_as_number {
    ($kind:ty, $to_number:expr, $from_number:expr) => {
        impl $crate::store::sql::cell::Number for $kind {
            fn to_number(self) -> i64 {
                let convert: fn($kind) -> i64 = $to_number;
                convert(self)
            }

            fn from_number(number: i64) -> Option<Self> {
                let convert: fn(i64) -> Option<$kind> = $from_number;
                convert(number)
            }
        }
    };
}

pub(super) use stored_as_number;

stored_as_number!(i64, |number| number, Some);
stored_as_number!(u8, i64::from, |n| n.try_into().ok());
stored_as_number!(u32, i64::from, |n| n.try_into().ok());
stored_as_number!(u64, u64::cast_signed, |n| n.try_into().ok());
stored_as_number!(bool, i64::from, |n| Some(n != 0));
stored_as_number!(Day, |day| day.index().into(), |n| Day::from_index(
    n.try_into().ok()?
));
stored_as_number!(Month, |month| month.index().into(), |n| Month::from_index(
    n.try_into().ok()?
));
stored_as_number!(DaySet, |days| days.0.into(), |n| n
    .try_into()
    .ok()
    .map(DaySet));
stored_as_number!(Timestamp, Timestamp::seconds, |n| Some(
    Timestamp::from_seconds(n)
));
stored_as_number!(RealTime, RealTime::unix_millis, |n| Some(
    RealTime::from_unix_millis(n)
));
stored_as_number!(Revision, Revision::get, |n| Some(Revision::new(n)));
stored_as_number!(Incarnation, |id| id.0, |n| Some(Incarnation(n)));
stored_as_number!(Position, |position| position.0, |n| Some(Position(n)));
stored_as_number!(ServerId, |id| id.0, |n| Some(ServerId(n)));
stored_as_number!(Version, |version| version.0.cast_signed(), |n| Some(
    Version(n.cast_unsigned())
));
stored_as_number!(BitNumber, |bit| bit.0.into(), |n| n
    .try_into()
    .ok()
    .map(BitNumber));
stored_as_number!(Shard, |shard| shard.index() as i64, |n| Shard::all()
    .nth(n.try_into().ok()?));
