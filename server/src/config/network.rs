use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;

/// An address, or a range like `10.0.0.0/8`.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an address like 127.0.0.1, or a range like 10.0.0.0/8"
)]
pub(crate) enum Network {
    One(IpAddr),
    Range(IpNet),
}

impl Network {
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        match self {
            Self::One(one) => *one == address,
            Self::Range(range) => range.contains(&address),
        }
    }
}
