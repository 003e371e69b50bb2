//! Limits on size, rate and work in progress. `docs/deploying.md` lists them.

use std::{hash::Hash, net::IpAddr, num::NonZeroU32};

use axum::http::request::Parts;
use daybit_shared::wire::UserId;
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{Problem, Result, Web};
use crate::config;

/// The body limit of most routes, and the size that counts as one request in flight.
const SMALL_BODY: usize = 64 << 10;

pub(super) fn body_limit(route: &str) -> usize {
    match route {
        "/v1/check-ins" | "/v1/states" | "/v1/stats/group" => 2 << 20,
        "/v1/import" => 8 << 20,
        "/v1/restore" => 64 << 20,
        _ => SMALL_BODY,
    }
}

/// The address at the other end of the connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

pub(super) struct Limits {
    in_flight: Semaphore,
    most_in_flight: u32,
    pub(super) users: Rate<UserId>,
    pub(super) new_guests: Rate<IpAddr>,
    pub(super) logins: Rate<IpAddr>,
}

pub(super) struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>, &'static str);

impl<K: Hash + Eq + Clone> Rate<K> {
    fn new(count: u32, per: fn(NonZeroU32) -> Quota, refusal: &'static str) -> Self {
        Self(
            NonZeroU32::new(count).map(|count| DefaultKeyedRateLimiter::keyed(per(count))),
            refusal,
        )
    }

    pub(super) fn take(&self, key: &K) -> Result<()> {
        let Self(Some(limiter), refusal) = self else {
            return Ok(());
        };
        let wait = |until: governor::NotUntil<_>| {
            until.wait_time_from(limiter.clock().now()).as_secs() + 1
        };
        limiter
            .check_key(key)
            .map_err(|until| Problem::rate_limited(refusal, wait(until)))
    }

    fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

impl Limits {
    pub(super) fn new(config: &config::Limits) -> Self {
        Self {
            in_flight: Semaphore::new(config.requests_in_flight as usize),
            most_in_flight: config.requests_in_flight,
            users: Rate::new(
                config.user_requests_per_minute,
                Quota::per_minute,
                "this user has sent too many requests",
            ),
            new_guests: Rate::new(
                config.new_guests_per_hour,
                Quota::per_hour,
                "too many new guests came from this address",
            ),
            logins: Rate::new(
                config.failed_logins_per_minute,
                Quota::per_minute,
                "too many logins from this address failed",
            ),
        }
    }

    /// A large body counts as many requests, so that one limit bounds memory too.
    pub(super) fn admit(&self, body_bytes: usize) -> Result<SemaphorePermit<'_>> {
        let weight = (body_bytes.div_ceil(SMALL_BODY) as u32).clamp(1, self.most_in_flight);
        self.in_flight
            .try_acquire_many(weight)
            .map_err(|_| Problem::unavailable("the server has too many requests in progress"))
    }

    pub(super) fn forget_idle(&self) {
        self.users.forget_idle();
        self.new_guests.forget_idle();
        self.logins.forget_idle();
    }
}

impl Web {
    /// Who a request counts against: the last hop that is not a configured proxy.
    pub(super) fn client_address(&self, parts: &Parts) -> IpAddr {
        let is_proxy = |address| {
            self.app
                .config
                .trusted_proxies
                .iter()
                .any(|network| network.contains(address))
        };
        let mut address = parts
            .extensions
            .get::<Peer>()
            .expect("the listener names every peer")
            .0
            .to_canonical();
        let lists = parts.headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        while is_proxy(address)
            && let Some(Ok(earlier)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
        {
            address = earlier.to_canonical();
        }
        match address {
            // One household has a whole /64.
            IpAddr::V6(address) => {
                std::net::Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
            }
            IpAddr::V4(_) => address,
        }
    }
}
