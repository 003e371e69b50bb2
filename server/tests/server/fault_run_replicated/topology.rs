//! Sentinel and Cluster, as far as they are alike.

use std::slice;

use crate::harness::*;

pub(super) enum Topology {
    Sentinel(Box<WatchedPair>),
    Cluster(ReplicatedCluster),
}

impl Topology {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Sentinel(_) => "Sentinel",
            Self::Cluster(_) => "Cluster",
        }
    }

    pub(super) fn url(&self) -> String {
        match self {
            Self::Sentinel(watched) => watched.url(),
            Self::Cluster(cluster) => cluster.url(),
        }
    }

    pub(super) fn pairs(&mut self) -> &mut [Pair] {
        match self {
            Self::Sentinel(watched) => slice::from_mut(&mut watched.pair),
            Self::Cluster(cluster) => &mut cluster.pairs,
        }
    }

    /// Ends with the old primary as the new one's replica.
    pub(super) async fn fail_over(&mut self, pair: usize) {
        match self {
            Self::Sentinel(watched) => watched.fail_over().await,
            Self::Cluster(cluster) => cluster.fail_over(pair).await,
        }
    }
}
