//! The calendar's state, and how clicks and the server's answers change it.
//!
//! Nothing here makes markup or calls the browser, so its tests run natively.

mod click;
mod click_result;
mod failures;
#[cfg(any(feature = "hydrate", test))]
pub(super) mod keyboard;
#[cfg(any(feature = "hydrate", test))]
mod optimistic;
mod pause_change;
mod placeholder;
mod preview;
mod sent_amount;
mod setup;
mod state;

pub(super) use click::Click;
pub(super) use click_result::ClickResult;
#[cfg(feature = "hydrate")]
pub(super) use failures::FailedMonth;
pub(super) use failures::Failure;
pub(super) use failures::{is_outcome_unknown, may_pass};
#[cfg(feature = "hydrate")]
pub(super) use pause_change::PauseChange;
pub(super) use pause_change::PauseFailure;
pub(super) use placeholder::Placeholder;
pub(super) use preview::{Preview, Run};
#[cfg(feature = "hydrate")]
pub(super) use sent_amount::{AmountFailure, SentAmount};
#[cfg(feature = "ssr")]
pub(crate) use setup::TypedPause;
pub(crate) use setup::{AMOUNT_FORM, InitialState, PausableTrack, Setup};
pub(super) use state::{Model, month_path};
