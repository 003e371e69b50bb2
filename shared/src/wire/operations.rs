//! What the background work reports.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The state of the background work.
#[derive(Debug, Serialize, ToSchema)]
pub struct Operations {
    /// How many users are stored.
    pub users: u64,
    /// How many of Redis's 64 shards this server is not reading, because they are down or behind.
    /// SQL answers their reads meanwhile.
    pub redis_shards_behind: u64,
    /// Whether there are writes that the leaderboards have yet to take in.
    pub boards_behind: bool,
    /// When the database was found to be an earlier copy. It is null unless that was in the last
    /// week.
    pub database_went_back_at: Option<DateTime<Utc>>,
    /// When this server last finished an archive pass.
    pub last_archive: Option<DateTime<Utc>>,
    /// This server's daily backups. It is null if the server takes none, as on PostgreSQL.
    pub backups: Option<BackupState>,
    /// The backlog of each webhook endpoint.
    pub webhooks: Vec<EndpointState>,
    /// A jump of this server's clock. It is null unless there is one that is not trusted yet.
    pub clock_leap: Option<ClockLeap>,
    /// How far the leaderboards and the ledger have caught up with days off, or with a change of
    /// rules. It is null if they are not catching up.
    pub catch_up: Option<CatchUpState>,
    /// The reminders and notices of lost streaks that are due. It is null if there are none.
    pub notices: Option<NoticeBacklog>,
}

/// The state of the daily backups.
#[derive(Debug, Serialize, ToSchema)]
pub struct BackupState {
    /// When the last backup was taken. It is null if there is none.
    pub last: Option<DateTime<Utc>>,
    /// Whether there is no backup from the last 26 hours.
    pub is_old: bool,
    /// Why the last attempt failed. It is null if it did not.
    pub error: Option<String>,
}

/// The notices that are due.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct NoticeBacklog {
    /// How many users may have a notice. A user counts once for each track.
    pub due: u64,
    /// How long the first of them has waited.
    pub lag_seconds: u64,
}

/// How far the leaderboards and the ledger have caught up with days off, or with a change of rules.
#[derive(Debug, Serialize, ToSchema)]
pub struct CatchUpState {
    /// How many users the background job has finished with. Compare it with `users`, the number
    /// that are stored. It stays at 0 until the job's final pass over the users begins.
    pub users_done: u64,
}

/// A jump of the server's clock. Until the new time is trusted, background work archives and
/// deletes nothing.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClockLeap {
    /// What the clock should say, going by the last time that was trusted.
    pub expected: DateTime<Utc>,
    /// What the clock says.
    pub now: DateTime<Utc>,
    /// How much longer the new time has to hold before it is trusted.
    pub believed_in_seconds: u64,
}

/// The backlog of one webhook endpoint.
#[derive(Debug, Serialize, ToSchema)]
pub struct EndpointState {
    /// The endpoint's `name`, or else its URL without the query.
    pub endpoint: String,
    /// What metrics and logs call the endpoint.
    pub label: String,
    /// How many events are not yet delivered, or not yet looked at.
    pub waiting: u64,
    /// How many of the waiting events have failed, and will be tried again.
    pub failing: u64,
    /// How many events have used up their attempts.
    pub set_aside: u64,
    /// Why the oldest failing event failed, or else the oldest that was set aside.
    pub last_error: Option<String>,
    /// The endpoint is sent nothing before this time, because it is down or has asked for a pause.
    pub held_until: Option<DateTime<Utc>>,
    /// Whether the endpoint has answered 410. It is then sent nothing until
    /// `POST /v1/webhooks/send-now`.
    pub is_gone: bool,
    /// Whether the endpoint has left the configuration. Its events then wait for
    /// `POST /v1/webhooks/move` or `POST /v1/webhooks/discard`.
    pub is_removed: bool,
}

/// What one page of an archive pass did.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ArchiveReport {
    /// How many users had a month's bitmap removed from Redis.
    pub users: u64,
    /// How many month bitmaps were removed from Redis.
    pub months_archived: u64,
    /// How many months the retention limit deleted for good.
    pub months_forgotten: u64,
    /// How many events the retention limit deleted for good.
    pub events_forgotten: u64,
    /// For how many users the pass failed. The next pass tries them again.
    pub users_left: u64,
    /// Pass this as `after` to go on. It is null on the last page.
    pub next: Option<String>,
}

/// What one page of a comparison found.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct VerifyReport {
    /// How many users were compared.
    pub users: u64,
    /// The differences that were found.
    pub differences: Vec<Difference>,
    /// The ways in which the totals of points and the counts of items differ from what users hold, in
    /// English. Only the last page has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub books: Vec<String>,
    /// Pass this as `after` to go on. It is null on the last page.
    pub next: Option<String>,
}

/// One way in which a user's record differs from their ledger or their bitmaps.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Difference {
    /// The user's id.
    pub user: String,
    /// What differs, in English.
    pub detail: String,
}

/// What one page of a repair did.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct RepairReport {
    /// How many users were compared.
    pub users: u64,
    /// The differences that were repaired.
    pub mended: Vec<Difference>,
    /// The differences that remain.
    pub differences: Vec<Difference>,
    /// The differences in the totals of points and the counts of items that were repaired. Only the
    /// last page has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mended_books: Vec<String>,
    /// Pass this as `after` to go on. It is null on the last page.
    pub next: Option<String>,
}
