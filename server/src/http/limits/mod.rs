//! Limits on body sizes, request rates and requests in flight. `docs/reference/limits.md` lists
//! them.

mod address;
mod capacity;
mod failures;
mod rate;
mod request_class;

use std::{net::IpAddr, num::NonZeroU32, time::Duration};

use axum::extract::{MatchedPath, Request};
use daybit_shared::wire::UserId;
use governor::Quota;

pub(super) use address::Peer;

use self::failures::FailureLimit;
use self::{capacity::Capacity, rate::Rate, request_class::RequestClass};
use crate::config;

/// The body limit of most routes, and the size that counts as one request in flight.
const SMALL_BODY: usize = 64 << 10;

pub(super) fn body_limit_of(request: &Request) -> usize {
    match request.extensions().get::<MatchedPath>() {
        Some(route) => body_limit(route.as_str()),
        None => SMALL_BODY,
    }
}

fn body_limit(route: &str) -> usize {
    match route {
        "/v1/check-ins" | "/v1/states" | "/v1/stats/group" | "/v1/catalog" | "/v1/tracks/{id}" => {
            2 << 20
        }
        "/v1/import"
        | "/admin/import/upload"
        | "/v1/rules/apply"
        | "/v1/restore/events"
        | "/v1/restore/rules"
        | "/v1/restore/installation" => 8 << 20,
        "/admin/rules/track" | "/admin/rules/catalog" => 2 << 20,
        // It carries one of those forms, in Base64, when a session has ended.
        "/admin/sign-in" => 4 << 20,
        "/v1/restore" => 64 << 20,
        _ => SMALL_BODY,
    }
}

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
