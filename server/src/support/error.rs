//! The error that the features return.

use daybit_shared::{Day, DayStart, DaysOffId, GroupId, Refusal, TrackId};

use super::store_error::StoreError;
use crate::zones::UnknownZone;

/// Why a component did not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    UnknownZone(#[from] UnknownZone),
    #[error("there is no track `{0}`")]
    UnknownTrack(String),
    #[error("someone else has changed it: its version is now {version}")]
    RulesChanged { version: u32 },
    #[error(
        "days_per_week and week_start cannot change once the track `{0}` has days: make a new track"
    )]
    WeeksAreFixed(TrackId),
    #[error("no days off have the id {0}")]
    UnknownDaysOff(DaysOffId),
    #[error("{0} has begun in some time zone, so these days off can no longer be deleted")]
    DaysOffBegun(Day),
    #[error("the shop has no offer `{0}`")]
    UnknownOffer(String),
    #[error("the catalog has no item `{0}`")]
    UnknownItem(String),
    #[error("the catalog has no draw `{0}`")]
    UnknownDraw(String),
    #[error("there is no group `{0}`")]
    UnknownGroup(GroupId),
    #[error("the group has no such member")]
    UnknownMember,
    #[error("this invitation has been withdrawn, or never existed")]
    UnknownInvite,
    #[error("only the group's owner can do that")]
    NotGroupOwner,
    #[error("a group that a user made holds at most {most} members")]
    GroupFull { most: u64 },
    #[error("a user can be in at most {most} groups that users made")]
    TooManyGroups { most: u64 },
    #[error("the member has checked in today, or need not")]
    NudgeNotNeeded,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{refusal} in {zone}, where the user's day starts at {day_start}")]
    DayChanged {
        refusal: Refusal,
        zone: String,
        day_start: DayStart,
    },
    #[error("the user's ledger has no such write")]
    UnknownWrite,
    #[error("the user kept changing while their ledger was read; try again")]
    UserChanged,
    #[error("the boards of this period are still being worked out; try again later")]
    BoardsBeingBuilt,
    #[error("this Idempotency-Key was used for another request")]
    IdempotencyConflict,
    #[error("this guest was erased, and the id is never used again")]
    RetiredId,
    #[error("the user's tokens have been ended since this one was issued")]
    TokenEnded,
    #[error(
        "the user's earlier tokens have been ended, so a token needs `iat` to show that it is new"
    )]
    TokenUndated,
    /// A file of the server's own cannot be read or written.
    #[error("{0:#}")]
    File(anyhow::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Error {
    /// Whether the error concerns only one user's data, so that work on other users can go on.
    pub(crate) fn is_unreadable_data(&self) -> bool {
        matches!(self, Self::Store(error) if error.is_unreadable_data())
    }

    pub(crate) fn bad_cursor() -> Self {
        Self::Invalid("`after` is not a cursor that this route gave".into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Returns [`Error::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::support::error::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use require;
