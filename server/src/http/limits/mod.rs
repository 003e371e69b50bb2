//! Limits on body sizes, request rates and requests in flight. `docs/reference/limits.md` lists
//! them.

mod address;
mod body;
mod capacity;
mod failures;
mod rate;
mod request_class;

use std::{net::IpAddr, num::NonZeroU32, time::Duration};

use daybit_shared::wire::UserId;
use governor::Quota;

pub(super) use address::Peer;
pub(super) use body::BodyLimit;

use self::failures::FailureLimit;
use self::{capacity::Capacity, rate::Rate, request_class::RequestClass};
use crate::config;

pub(super) struct Limits {
    pub(super) in_flight: Capacity,
    /// How long a client may take to send its headers or its body, or to read a response.
    pub(super) client_timeout: Duration,
    /// How long a connection is kept between requests.
    pub(super) idle_timeout: Duration,
    pub(super) users: Rate<UserId>,
    pub(super) new_guests: Rate<IpAddr>,
    pub(super) bad_links: Rate<IpAddr>,
    pub(super) wrong_keys: FailureLimit,
}

impl Limits {
    pub(super) fn new(config: &config::Limits) -> Self {
        // In the configuration, 0 turns a rate off.
        let per_minute = |count| NonZeroU32::new(count).map(Quota::per_minute);
        let per_hour = |count| NonZeroU32::new(count).map(Quota::per_hour);
        Self {
            in_flight: Capacity::new(config.requests_in_flight),
            client_timeout: Duration::from_secs(config.client_timeout_seconds.into()),
            idle_timeout: Duration::from_secs(config.idle_timeout_seconds.into()),
            users: Rate::new(
                per_minute(config.user_requests_per_minute),
                "this user has sent too many requests",
            ),
            new_guests: Rate::new(
                per_hour(config.new_guests_per_hour),
                "too many new guests came from this address",
            ),
            wrong_keys: FailureLimit::new(
                config.failed_logins_per_minute,
                "too many wrong keys came from this address",
            ),
            bad_links: Rate::new(
                per_minute(config.failed_logins_per_minute),
                "too many logins from this address failed",
            ),
        }
    }

    pub(super) fn forget_idle(&self) {
        self.users.forget_idle();
        self.new_guests.forget_idle();
        self.bad_links.forget_idle();
        self.wrong_keys.forget_idle();
    }
}
