//! Sending events to the host's endpoints.

mod backoff;
mod delivery;
