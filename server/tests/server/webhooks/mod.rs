//! Sending events to the host's endpoints.

mod backoff;
mod changed_endpoints;
mod delivery;
