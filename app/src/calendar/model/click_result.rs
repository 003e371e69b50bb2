//! What the server says came of a click.

use daybit_shared::{Amounts, Day, Price};

/// The fields of the API's outcome that the calendar shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClickResult {
    /// False for a repeat.
    pub(crate) new: bool,
    pub(crate) day: Day,
    pub(crate) earned: Amounts,
    /// The longest milestone that the click reached.
    pub(crate) milestone: Option<u32>,
    /// A make-up's price, which the server charges exactly or not at all.
    pub(crate) price: Option<Price>,
    /// The amount that was entered by hand. The result is `new` only if it reached the goal.
    pub(crate) added: Option<u32>,
}
