//! Finds the client address that rate limits apply to.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{HeaderMap, request::Parts};

use crate::http::Web;

/// The address at the other end of the connection.
#[derive(Clone, Copy)]
pub(in crate::http) struct Peer(pub(in crate::http) IpAddr);

impl Web {
    /// Returns the nearest hop that is not a trusted proxy.
    pub(in crate::http) fn client_address(&self, parts: &Parts) -> IpAddr {
        let mut address = peer_of(parts);
        let mut hops = forwarded_hops(&parts.headers);
        while self.is_trusted_proxy(address)
            && let Some(hop) = hops.next()
            && let Some(earlier) = address_of(hop.trim())
        {
            address = earlier.to_canonical();
        }
        household(address)
    }

    pub(in crate::http) fn is_from_trusted_proxy(&self, parts: &Parts) -> bool {
        self.is_trusted_proxy(peer_of(parts))
    }

    fn is_trusted_proxy(&self, address: IpAddr) -> bool {
        let networks = &self.app.config.trusted_proxies;
        networks.iter().any(|network| network.contains(address))
    }
}

fn peer_of(parts: &Parts) -> IpAddr {
    let Peer(peer) = parts
        .extensions
        .get()
        .expect("the listener names every peer");
    peer.to_canonical()
}

/// Returns the addresses in `X-Forwarded-For`, nearest first.
fn forwarded_hops(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','))
}

/// Some proxies add the port, or put an IPv6 address in brackets.
fn address_of(hop: &str) -> Option<IpAddr> {
    match hop.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => hop.trim_matches(['[', ']']).parse().ok(),
    }
}

/// Reduces an IPv6 address to its /64, because one household has that whole network.
fn household(address: IpAddr) -> IpAddr {
    const NETWORK_BITS: u128 = u128::MAX << 64;
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & NETWORK_BITS).into(),
    }
}
