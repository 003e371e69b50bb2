//! Requests and data in bulk.

mod clicks;
mod long_ledger;

pub(crate) use clicks::Clicks;
pub(crate) use long_ledger::LongLedger;
