//! Counts across users.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::UserId;
use crate::{Day, Month};

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Headcount {
    pub day: Day,
    pub users: u64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Headcounts {
    pub days: Vec<Headcount>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Active {
    /// Users checked on any day of the range.
    pub any: u64,
    /// Users checked on every day of it.
    pub every: u64,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Retention {
    pub users: u64,
    /// Of those users, how many were checked that many days later.
    #[schema(value_type = BTreeMap<String, u64>)]
    pub retained: BTreeMap<u32, u64>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupRequest {
    #[schema(min_items = 1, max_items = 1000)]
    pub users: Vec<UserId>,
    pub month: Month,
    /// `default` if left out.
    pub track: Option<String>,
}

/// Days of the month, numbered from 1.
#[derive(Debug, Serialize, ToSchema)]
pub struct GroupDays {
    pub any_days: Vec<u32>,
    pub every_days: Vec<u32>,
}
