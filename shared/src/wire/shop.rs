//! Purchases, stock, codes and the odds of draws.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::State;
use crate::{Code, DrawId, ItemCode, Prize, Reward, Title};

/// The user's state after a purchase, with what the purchase gave.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PurchaseOutcome {
    #[serde(flatten)]
    pub state: State,
    /// What the offer and its draw gave. A repeat gives the same again.
    pub reward: Reward,
}

/// The counts of one item, across all users.
#[derive(Debug, Serialize, ToSchema)]
pub struct ItemStock {
    /// How many users have been given in all, by prizes, offers, adjustments and opening balances.
    /// It leaves out those that an undo took back.
    pub given: i64,
    /// How many more can be won or bought. It is null if the item has neither `stock` nor `codes`.
    #[schema(required)]
    pub left: Option<i64>,
    /// Whether no more are left than the item's `warn_at`.
    pub low: bool,
}

/// Codes to add to an item's pool.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCodes {
    /// The codes, in the order in which to give them. Each has up to 500 characters. Spaces around
    /// a code are dropped, and letter case is kept.
    #[schema(value_type = Vec<String>, max_items = 100_000)]
    pub codes: Vec<Code>,
}

/// What became of the codes that were sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CodesAdded {
    /// How many were added.
    pub added: u64,
    /// How many were left out, because they are in some item's pool, have been given already, or
    /// were listed twice.
    pub existing: u64,
}

/// What emptying a pool did.
#[derive(Debug, Serialize, ToSchema)]
pub struct CodesRemoved {
    /// How many unused codes were removed.
    pub removed: u64,
}

/// One page of a user's codes.
#[derive(Debug, Serialize, ToSchema)]
pub struct UserCodes {
    /// Up to 1,000 codes, newest first.
    pub codes: Vec<ItemCode>,
    /// Pass this as `after` for older codes. It is null if there are none.
    #[schema(required)]
    pub next: Option<String>,
}

/// A draw, with the chances that one user has in it now.
#[derive(Debug, Serialize, ToSchema)]
pub struct DrawOdds {
    /// The draw's id.
    #[schema(value_type = String)]
    pub id: DrawId,
    /// What users see the draw called.
    pub title: Option<Title>,
    /// The rows, in the order of the catalog.
    pub prizes: Vec<RowOdds>,
}

/// One row of a draw.
#[derive(Debug, Serialize, ToSchema)]
pub struct RowOdds {
    /// What the winner gets.
    pub gives: Prize,
    /// The chance, from 0 to 1. It is 0 if the row has run out, or if it has a limited item and the
    /// user is a guest.
    pub chance: f64,
}
