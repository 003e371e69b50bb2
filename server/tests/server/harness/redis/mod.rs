//! Redis alone, with a replica, under Sentinel, and as a cluster.

mod cluster_node;
mod replicas;
mod replicated_cluster;
mod sentinel;
mod server;

pub(crate) use cluster_node::Node;
pub(crate) use replicas::Pair;
pub(crate) use replicated_cluster::ReplicatedCluster;
pub(crate) use sentinel::{Sentinel, WatchedPair};
pub(crate) use server::{RedisServer, redis_program};
