//! Export, restore and verify.

mod export;
mod files;
mod long_ledgers;
mod whole_export;
