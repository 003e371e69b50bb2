//! Requests and answers about many users, and about the installation.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Outcome, Source, State, UserId};
use crate::{Day, Month};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchCheckIn {
    pub user: UserId,
    pub day: Option<Day>,
    pub zone: Option<String>,
    #[schema(value_type = Option<String>, max_length = 64)]
    pub source: Option<Source>,
}

/// The outcome of one item, or its problem's `code` and `detail`.
#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResult {
    /// Null if the item named no user.
    pub user: Option<String>,
    /// What a single call would have answered.
    pub status: u16,
    #[serde(flatten)]
    pub answer: BatchAnswer,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum BatchAnswer {
    Outcome(Box<Outcome>),
    Problem {
        title: String,
        code: String,
        detail: String,
    },
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BatchResults {
    pub results: Vec<BatchResult>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StatesRequest {
    #[schema(max_items = 1000)]
    pub users: Vec<UserId>,
    pub month: Option<Month>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct States {
    pub states: Vec<State>,
}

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
}

/// Days of the month, numbered from 1.
#[derive(Debug, Serialize, ToSchema)]
pub struct GroupDays {
    pub any_days: Vec<u32>,
    pub every_days: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Board {
    #[default]
    Current,
    Longest,
    Month,
    Points,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Entry {
    /// Ties share a rank, and the next rank is skipped.
    pub rank: u64,
    pub user: String,
    pub name: Option<String>,
    pub value: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    pub entries: Vec<Entry>,
}

/// The state of the background work.
#[derive(Debug, Serialize, ToSchema)]
pub struct Operations {
    /// Commits that have not reached the ledger yet.
    pub outbox: u64,
    pub users: u64,
    /// Users who have months that are old enough to archive or forget.
    pub archive_due: u64,
    pub last_archive: Option<chrono::DateTime<chrono::Utc>>,
    pub webhooks: Vec<EndpointState>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EndpointState {
    pub endpoint: String,
    /// Events not yet delivered, or not yet looked at.
    pub waiting: u64,
    pub set_aside: u64,
    pub last_error: Option<String>,
}
