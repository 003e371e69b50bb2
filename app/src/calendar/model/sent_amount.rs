//! An amount that the user has entered by hand.

use daybit_shared::Day;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SentAmount {
    pub(crate) amount: u32,
    /// The day on which it was entered.
    pub(crate) day: Day,
    /// The server adds an amount with the same nonce only once.
    pub(crate) nonce: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AmountFailure {
    pub(crate) sent: SentAmount,
    pub(crate) code: String,
}
