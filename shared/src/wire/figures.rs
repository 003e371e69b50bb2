//! Counts across users.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UserId;
use crate::{Day, Month};

/// How many users were checked on one day.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Headcount {
    /// The date.
    pub day: Day,
    /// How many users checked that day.
    pub users: u64,
}

/// A count for each day of a range.
#[derive(Debug, Serialize, ToSchema)]
pub struct Headcounts {
    /// The counts, earliest day first.
    pub days: Vec<Headcount>,
}

/// How many users were active in a range of days.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Active {
    /// The number of users who were checked on any day of the range.
    pub any: u64,
    /// The number of users who were checked on every day of the range.
    pub every: u64,
}

/// User retention, which is how many of one day's users came back.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Retention {
    /// The number of users who were checked on that day.
    pub users: u64,
    /// For each number of days, how many of those users were checked exactly that much later.
    #[schema(value_type = BTreeMap<String, u64>)]
    pub retained: BTreeMap<u32, u64>,
}

/// A group of users, and a month.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupRequest {
    /// The ids of up to 1,000 users.
    #[schema(min_items = 1, max_items = 1000)]
    pub users: Vec<UserId>,
    /// The month to look at.
    pub month: Month,
    /// The id of the track. It is `default` if left out.
    pub track: Option<String>,
}

/// A group's days in one month. Days are numbered from 1.
#[derive(Debug, Serialize, ToSchema)]
pub struct GroupDays {
    /// The days on which at least one of the users was checked.
    pub any_days: Vec<u32>,
    /// The days on which all of the users were checked.
    pub every_days: Vec<u32>,
}
