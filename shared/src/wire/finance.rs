//! What was issued and spent, across users.

use serde::Serialize;
use utoipa::ToSchema;

use super::Balances;
use crate::{Day, TrackId};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Finances {
    /// Every day of the range, in the default zone.
    pub days: Vec<FinanceDay>,
    /// False if an upgrade kept an event that it could not read, and so could not count.
    pub complete: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FinanceDay {
    pub day: Day,
    pub issued: Balances,
    pub spent: Balances,
    /// They add up to the two above.
    pub causes: Vec<FinanceCause>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FinanceCause {
    pub track: TrackId,
    /// The `rule` of a reward's part, or else the `type` of the event.
    pub cause: String,
    /// That of an adjustment.
    pub source: Option<String>,
    pub issued: Balances,
    pub spent: Balances,
}
