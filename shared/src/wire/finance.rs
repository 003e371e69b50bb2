//! What was issued and spent, across users.

use serde::Serialize;
use utoipa::ToSchema;

use super::Balances;
use crate::{Day, TrackId};

/// What was issued and spent in a range of days.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Finances {
    /// There is one for every day of the range, in the default zone.
    pub days: Vec<FinanceDay>,
    /// What all users hold now, whatever the range. It is all that was ever issued less all that was
    /// spent. Points that have expired are included until their event is written.
    pub outstanding: Balances,
    /// It is false only if an upgrade kept an event that it could not read. The sums then lack that
    /// event.
    pub complete: bool,
}

/// What was issued and spent on one day.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FinanceDay {
    /// The date.
    pub day: Day,
    /// What users received.
    pub issued: Balances,
    /// What users spent, or had taken away.
    pub spent: Balances,
    /// These split `issued` and `spent` by track, cause and source.
    pub causes: Vec<FinanceCause>,
}

/// What one cause issued and spent on one day.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FinanceCause {
    /// The track that the amounts belong to. Events without a track count under `default`.
    pub track: TrackId,
    /// The rule that paid, such as `daily`, or `draws`, or else the type of the event.
    pub cause: String,
    /// The `source` of an adjustment, or the id of a draw.
    pub source: Option<String>,
    /// What users received.
    pub issued: Balances,
    /// What users spent, or had taken away.
    pub spent: Balances,
}
