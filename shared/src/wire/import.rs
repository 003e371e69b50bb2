//! Days from elsewhere.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ImportId, UserId};
use crate::Day;

/// Days to bring in from another system.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The users, each with their days.
    pub users: Vec<ImportUser>,
    /// The id of the track. It is `default` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track: Option<String>,
    /// The id by which the import can be taken back. Give several requests the same id to make them
    /// one import. If it is left out, daybit makes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<ImportId>,
    /// If true, the request reports what would happen, but stores nothing.
    pub dry_run: Option<bool>,
}

/// One user's days in an import.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportUser {
    /// The user's id.
    pub user: UserId,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// The days that the user checked.
    pub days: Vec<Day>,
    /// The days that were frozen. They keep a streak going, and cost no freeze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Day>,
    /// The days that were skipped. They also keep a streak going. Those from today on become
    /// pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Day>,
}

/// What an import did.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ImportReport {
    /// The id by which the import can be taken back.
    #[schema(value_type = String)]
    pub id: ImportId,
    /// How many days were added.
    pub added: u64,
    /// How many days were already there.
    pub existing: u64,
    /// The days that were not imported, each with the reason.
    pub rejected: Vec<Rejected>,
    /// How many of the users have no zone. They follow the default zone until they get their own.
    pub users_without_zone: u64,
}

/// A day that was not imported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Rejected {
    /// The user's id.
    pub user: UserId,
    /// The day that was rejected.
    pub day: Day,
    /// The error code that says why, such as `day_in_future`.
    pub code: String,
}

/// An import to take back.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UndoImport {
    /// The import's id.
    pub id: ImportId,
    /// The `next` of the previous page. Leave it out for the first page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// If true, the request reports what would happen, but stores nothing.
    pub dry_run: Option<bool>,
}

/// What one page of an undo did.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct UndoImportReport {
    /// How many days the import had added, by the events on this page. If it is 0 on every page,
    /// no import with that id has added a day.
    pub added: u64,
    /// How many days were removed.
    pub removed: u64,
    /// Pass this as `after` for the next page. It is null after the last.
    #[schema(required)]
    pub next: Option<String>,
}

impl UndoImportReport {
    /// Adds a page's counts to these, and returns its `next`.
    pub fn add(&mut self, page: Self) -> Option<String> {
        self.added += page.added;
        self.removed += page.removed;
        page.next
    }

    /// In the sum of all pages, the days that had been changed or removed since the import.
    pub fn left(&self) -> u64 {
        self.added.saturating_sub(self.removed)
    }
}
