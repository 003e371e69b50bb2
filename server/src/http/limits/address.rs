//! The address that a request counts against.

use std::net::IpAddr;

use axum::http::request::Parts;

use crate::http::Web;

/// The address at the other end of the connection.
#[derive(Clone, Copy)]
pub(in crate::http) struct Peer(pub(in crate::http) IpAddr);

impl Web {
    /// Who a request counts against: the last hop that is not a configured proxy.
    pub(in crate::http) fn client_address(&self, parts: &Parts) -> IpAddr {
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
