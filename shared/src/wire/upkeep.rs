//! What the background work reports.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The state of the background work.
#[derive(Debug, Serialize, ToSchema)]
pub struct Operations {
    pub users: u64,
    /// Of Redis's 64 shards, those whose reads SQL is answering on this server.
    pub redis_shards_behind: u64,
    /// Whether there are writes that the leaderboards have yet to take in.
    pub boards_behind: bool,
    /// Null unless the database was found to be an earlier copy within the last week.
    pub database_went_back_at: Option<DateTime<Utc>>,
    pub last_archive: Option<DateTime<Utc>>,
    pub webhooks: Vec<EndpointState>,
    /// Null unless this server's clock has leapt, and is not believed yet.
    pub clock_leap: Option<ClockLeap>,
    /// Null unless the boards and the ledger are catching up with days off or a change of rules.
    pub catch_up: Option<CatchUpState>,
    /// Null unless notices are waiting for their turn.
    pub notices: Option<NoticeBacklog>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct NoticeBacklog {
    /// Users who may have a notice, counted once for each track.
    pub due: u64,
    /// How long the first of them has waited.
    pub lag_seconds: u64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CatchUpState {
    pub users_done: u64,
}

/// While it stands, background work archives and deletes nothing.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClockLeap {
    /// What the clock should say, going by the last time that was believed.
    pub expected: DateTime<Utc>,
    /// What it says.
    pub now: DateTime<Utc>,
    /// How much longer it has to hold.
    pub believed_in_seconds: u64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EndpointState {
    pub endpoint: String,
    /// What metrics and logs call it.
    pub label: String,
    /// Events not yet delivered, or not yet looked at.
    pub waiting: u64,
    /// Those of them that have failed, and will be tried again.
    pub failing: u64,
    pub set_aside: u64,
    /// Why the oldest of the failing events failed, or else of those set aside.
    pub last_error: Option<String>,
    /// It is down or has asked for a pause, and is sent nothing before then.
    pub held_until: Option<DateTime<Utc>>,
    /// It has answered 410, and is sent nothing until `POST /v1/webhooks/send-now`.
    pub is_gone: bool,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ArchiveReport {
    pub users: u64,
    pub months_archived: u64,
    pub months_forgotten: u64,
    pub events_forgotten: u64,
    /// Users whose pass failed. The next pass tries them again.
    pub users_left: u64,
    /// Pass this as `after` to go on. Null when the pass is complete.
    pub next: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct VerifyReport {
    pub users: u64,
    pub differences: Vec<Difference>,
    /// Pass this as `after` to go on. Null when every user has been compared.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Difference {
    pub user: String,
    pub detail: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct RepairReport {
    pub users: u64,
    /// What differed, and no longer does.
    pub mended: Vec<Difference>,
    /// What still differs.
    pub differences: Vec<Difference>,
    /// Pass this as `after` to go on. Null when every user has been compared.
    pub next: Option<String>,
}
