//! Export, restore and verify.

mod export;
mod files;
mod long_ledgers;
mod postgres_drill;
mod whole_export;
