//! Days and balances from elsewhere.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ImportId, UserId};
use crate::{Amounts, Day, Items};

/// Days and balances to bring in from another system.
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

/// One user's days and opening balances in an import.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportUser {
    /// The user's id.
    pub user: UserId,
    /// An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet.
    pub zone: Option<String>,
    /// The days that the user checked.
    #[serde(default)]
    pub days: Vec<Day>,
    /// The days that were frozen. They keep a streak going, and cost no freeze.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Day>,
    /// The days that were skipped. They also keep a streak going. Those from today on become
    /// pauses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Day>,
    /// The balances that the user had in the other system.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
}

/// A user's opening balances. They are added to what the user holds, once for ever: a later import
/// of any opening balances leaves that user as they are. Undoing the import does not take them back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// The user's points.
    pub points: Option<i64>,
    /// The user's make-up cards.
    pub cards: Option<i64>,
    /// The user's items, by id. Each must be in the catalog, and must not have `codes`.
    pub items: Option<Items>,
    /// The day on which the points count as earned, which decides when they expire. It is today if
    /// left out.
    pub earned_on: Option<Day>,
}

impl Opening {
    pub fn amounts(&self) -> Amounts {
        Amounts {
            points: self.points.unwrap_or(0),
            freezes: 0,
            cards: self.cards.unwrap_or(0),
            items: self.items.clone().unwrap_or_default(),
        }
    }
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
    /// What became of the opening balances. It is left out if the request had none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<OpeningsReport>,
}

/// What became of an import's opening balances. One that is all zeros is passed over.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct OpeningsReport {
    /// How many users were given theirs.
    pub added: u64,
    /// How many of their points were so old that they expired at once.
    pub expired_points: i64,
    /// How many users had been given one before, and were left as they are.
    pub existing: u64,
    /// The users who could not be given theirs.
    pub rejected: Vec<RejectedOpening>,
}

/// An opening balance that was not imported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct RejectedOpening {
    /// The user's id.
    pub user: UserId,
    /// The error code that says why, such as `store_unavailable`.
    pub code: String,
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
