//! How each of daybit's types is written to a column, and read from one.

use std::sync::Arc;

use daybit_shared::{
    Code, Day, DaySet, GroupId, ItemId, Month, Revision, Timestamp, TrackId, wire::UserId,
};

use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};

/// A value to bind. A null has a type, because PostgreSQL fixes the types of a statement's
/// parameters when it first prepares it.
#[derive(Clone, Copy)]
pub(crate) enum Param<'a> {
    Number(Option<i64>),
    Text(Option<&'a str>),
    Bytes(Option<&'a [u8]>),
}

/// A type that is stored as an integer.
pub(crate) trait Number: Sized {
    fn to_number(self) -> i64;

    /// `None` if no value is stored as this number.
    fn from_number(number: i64) -> Option<Self>;
}

impl<T: Number> From<T> for Param<'_> {
    fn from(value: T) -> Self {
        Self::Number(Some(value.to_number()))
    }
}

impl<T: Number> From<Option<T>> for Param<'_> {
    fn from(value: Option<T>) -> Self {
        Self::Number(value.map(Number::to_number))
    }
}

impl<'a> From<&'a str> for Param<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text))
    }
}

impl<'a> From<Option<&'a str>> for Param<'a> {
    fn from(text: Option<&'a str>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<Option<&'a [u8]>> for Param<'a> {
    fn from(bytes: Option<&'a [u8]>) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a> From<&'a UserId> for Param<'a> {
    fn from(user: &'a UserId) -> Self {
        Self::Text(Some(user))
    }
}

impl<'a> From<&'a TrackId> for Param<'a> {
    fn from(track: &'a TrackId) -> Self {
        Self::Text(Some(track))
    }
}

impl<'a> From<&'a ItemId> for Param<'a> {
    fn from(item: &'a ItemId) -> Self {
        Self::Text(Some(item))
    }
}

impl<'a> From<&'a GroupId> for Param<'a> {
    fn from(group: &'a GroupId) -> Self {
        Self::Text(Some(group))
    }
}

impl<'a> From<&'a Code> for Param<'a> {
    fn from(code: &'a Code) -> Self {
        Self::Text(Some(code.expose()))
    }
}

impl<'a> Param<'a> {
    pub(super) fn number(self) -> Option<i64> {
        match self {
            Self::Number(number) => number,
            _ => None,
        }
    }

    pub(super) fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => text,
            _ => None,
        }
    }

    pub(super) fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Bytes(bytes) => bytes,
            _ => None,
        }
    }
}

/// A row that a statement returned. Its columns are read by name.
pub(crate) struct Row {
    pub(super) columns: Arc<[String]>,
    pub(super) values: Vec<Value>,
}

pub(crate) enum Value {
    Null,
    Number(i64),
    Text(String),
    Bytes(Vec<u8>),
}

impl Row {
    pub(crate) fn get<T: FromValue>(&self, column: &str) -> StoreResult<T> {
        let index = self.columns.iter().position(|name| name == column);
        let value = index.and_then(|index| T::from_value(&self.values[index]));
        value.ok_or_else(|| Store::Sql.damaged(format!("the column {column} cannot be read")))
    }
}

pub(crate) trait FromValue: Sized {
    /// `None` if no value of this type is stored like that.
    fn from_value(value: &Value) -> Option<Self>;
}

impl<T: Number> FromValue for T {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => T::from_number(*number),
            _ => None,
        }
    }
}

impl FromValue for String {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl FromValue for Vec<u8> {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Bytes(bytes) => Some(bytes.clone()),
            _ => None,
        }
    }
}

impl FromValue for UserId {
    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value)?.parse().ok()
    }
}

impl FromValue for TrackId {
    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value)?.parse().ok()
    }
}

impl FromValue for ItemId {
    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value)?.try_into().ok()
    }
}

impl FromValue for GroupId {
    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value)?.try_into().ok()
    }
}

impl FromValue for Code {
    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value)?.try_into().ok()
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// Implements [`Number`] for a type, given the conversions to an `i64` and back.
macro_rules! stored_as_number {
    ($kind:ty, $to_number:expr, $from_number:expr) => {
        impl $crate::db::Number for $kind {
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

pub(crate) use stored_as_number;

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
