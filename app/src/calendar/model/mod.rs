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
mod placeholder;
mod preview;
mod setup;
mod state;

pub(super) use click::Click;
pub(super) use click_result::ClickResult;
#[cfg(feature = "hydrate")]
pub(super) use failures::FailedMonth;
pub(super) use failures::Failure;
pub(super) use placeholder::Placeholder;
pub(super) use preview::{Preview, Run};
pub(crate) use setup::{InitialState, Setup};
pub(super) use state::{Model, month_path};
