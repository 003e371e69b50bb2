//! Visits through a seeded series of failovers, losses of Redis and leaps of the clock, and then
//! an audit. It runs on Sentinel and on Cluster, with and without `--redis-replicas`.
//!
//! `DAYBIT_FAULT_ROUNDS` makes it longer, and `DAYBIT_FAULT_SEED` picks another series.

mod audit;
mod dealer;
mod evenings;
mod site;
mod topology;
mod visits;

use std::collections::BTreeMap;

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use self::dealer::{DISRUPTIONS, Dealer};
use self::site::{Acknowledgement, Site};
use self::{topology::Topology, visits::Visits};
use crate::harness::*;

const RULES: &str = "points = { daily = [10] }\nmake_up = { per_month = 2, cost = 4 }\n";

fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

async fn run(redis: Topology, acknowledgement: Acknowledgement) {
    let seed = number_from_env("DAYBIT_FAULT_SEED", 1);
    let title = format!("{}, {acknowledgement:?}, seed {seed}", redis.name());
    let mut site = Site::start(RULES, redis, acknowledgement).await;
    let visits = Visits::new(&site);

    let mut dealt = BTreeMap::<_, u64>::new();
    let disrupt = async {
        let mut dealer = Dealer {
            site: &mut site,
            visits: &visits,
            dice: StdRng::seed_from_u64(seed),
        };
        for _ in 0..number_from_env("DAYBIT_FAULT_ROUNDS", 1) {
            let mut disruptions = DISRUPTIONS;
            disruptions.shuffle(&mut dealer.dice);
            for disruption in disruptions {
                println!("{title}: {disruption:?} at visitor {}", visits.begun());
                dealer.deal(disruption).await;
                *dealt.entry(disruption).or_default() += 1;
            }
        }
        visits.stop();
    };
    tokio::join!(visits.run(), disrupt);

    let total: u64 = dealt.values().sum();
    println!("{title}: dealt {total} faults: {dealt:?}");
    let findings = audit::audit(&site, &visits.finished()).await;
    let failures = visits.failures();
    println!("{title}: {findings}; {failures} requests failed and were repeated");
}

#[tokio::test]
async fn on_sentinel_nothing_confirmed_is_lost_or_paid_twice() {
    let redis = Topology::Sentinel(WatchedPair::start().await.into());
    run(redis, Acknowledgement::ByReplica).await;
}

#[tokio::test]
async fn on_sentinel_nothing_is_paid_twice() {
    let redis = Topology::Sentinel(WatchedPair::start().await.into());
    run(redis, Acknowledgement::ByPrimary).await;
}

#[tokio::test]
async fn on_a_cluster_nothing_confirmed_is_lost_or_paid_twice() {
    let redis = Topology::Cluster(ReplicatedCluster::start().await);
    run(redis, Acknowledgement::ByReplica).await;
}

#[tokio::test]
async fn on_a_cluster_nothing_is_paid_twice() {
    let redis = Topology::Cluster(ReplicatedCluster::start().await);
    run(redis, Acknowledgement::ByPrimary).await;
}
