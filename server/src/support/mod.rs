//! What every feature needs: errors, jobs, metrics and secrets. It knows nothing of the features.

pub(crate) mod actor;
pub(crate) mod batcher;
pub(crate) mod data_dir;
pub(crate) mod error;
pub(crate) mod folding;
pub(crate) mod jobs;
pub(crate) mod metrics;
pub(crate) mod outgoing;
pub(crate) mod range;
pub(crate) mod real_time;
pub(crate) mod secrets;
pub(crate) mod spreadsheet;
pub(crate) mod store_error;
pub(crate) mod visible_text;
