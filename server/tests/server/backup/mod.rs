//! Export, restore and verify.

mod export;
mod long_ledgers;
