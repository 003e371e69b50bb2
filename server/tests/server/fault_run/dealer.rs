//! The faults. Each is over when it has been dealt, but its damage may not be mended yet.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rngs::StdRng};

use super::{clients::Clients, site::Site};
use crate::harness::{self, *};

const SNAPSHOTS_KEPT: usize = 8;
const KINDS_OF_KEY: [&str; 6] = [
    "*:u:*",
    "*:m:*",
    "*:d:*",
    "*:day-counts",
    "*:mark",
    "*:installation",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    KillServer(usize),
    KillDatabase,
    /// It comes back with a snapshot that is a few writes old.
    KillRedis,
    RestartEmpty,
    OldSnapshot,
    Failover,
    Flush,
    EvictKeys,
    EvictByMemory,
    CutOffRedis,
}

pub(super) struct Dealer {
    dice: StdRng,
    snapshots: Vec<Vec<u8>>,
}

impl Dealer {
    pub(super) fn new(dice: StdRng) -> Self {
        Self {
            dice,
            snapshots: Vec::new(),
        }
    }

    pub(super) fn shuffled_faults(&mut self, site: &Site) -> Vec<Fault> {
        let mut faults = vec![
            Fault::KillServer(self.dice.random_range(0..2)),
            Fault::KillRedis,
            Fault::RestartEmpty,
            Fault::OldSnapshot,
            Fault::Failover,
            Fault::Flush,
            Fault::EvictByMemory,
            Fault::CutOffRedis,
        ];
        faults.extend([Fault::EvictKeys; 5]);
        if let Database::Postgres(_) = site.database {
            faults.push(Fault::KillDatabase);
        }
        faults.shuffle(&mut self.dice);
        faults
    }

    pub(super) async fn deal(&mut self, fault: Fault, site: &mut Site, clients: &Clients) {
        // Some faults meet a Redis that is whole, and others one that is still being mended.
        let door = self.dice.random_range(0..2);
        if self.dice.random_ratio(1, 5) {
            clients.read_figure(door).await;
        }
        let writes = self.dice.random_range(1..8);
        let some_writes = async || clients.wait_for_writes(writes).await;
        some_writes().await;

        let redis = &mut site.redis.primary;
        match fault {
            Fault::KillServer(index) => {
                site.servers[index].process.kill();
                site.restart_server(index).await;
            }
            Fault::KillDatabase => {
                let Database::Postgres(postgres) = &mut site.database else {
                    panic!("SQLite is no process");
                };
                postgres.process.kill();
                postgres.come_up().await;
            }
            Fault::KillRedis => {
                self.keep(redis.snapshot());
                some_writes().await;
                redis.process.kill();
                some_writes().await;
                redis.restart().await;
            }
            Fault::RestartEmpty => redis.restart_empty().await,
            Fault::OldSnapshot => {
                self.keep(redis.snapshot());
                some_writes().await;
                let index = self.dice.random::<u32>() as usize % self.snapshots.len();
                redis.restart_from(&self.snapshots[index]).await;
            }
            Fault::Failover => {
                site.redis.attach_replica().await;
                site.redis.replica.run::<()>(&["REPLICAOF", "NO", "ONE"]);
                some_writes().await;
                site.redis_address.redirect(site.redis.replica.port);
                site.redis.swap_after_promotion().await;
                site.redis.replica.follow(&site.redis.primary);
            }
            Fault::Flush => redis.run(&["FLUSHALL"]),
            Fault::EvictKeys => self.evict_keys(redis),
            Fault::EvictByMemory => {
                redis.limit_memory_until_it_evicts();
                some_writes().await;
                redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
            }
            Fault::CutOffRedis => {
                site.redis_address.set(harness::Fault::Cut);
                some_writes().await;
                site.redis_address.set(harness::Fault::None);
            }
        }
    }

    fn keep(&mut self, snapshot: Vec<u8>) {
        self.snapshots.insert(0, snapshot);
        self.snapshots.truncate(SNAPSHOTS_KEPT);
    }

    /// The dice that choose the faults must not depend on which keys there happen to be.
    fn evict_keys(&mut self, redis: &RedisServer) {
        let mut dice: StdRng = rand::SeedableRng::from_rng(&mut self.dice);
        for kind in Vec::from_iter(KINDS_OF_KEY.sample(&mut dice, 3)) {
            for key in redis.keys(kind).sample(&mut dice, 3) {
                redis.run::<()>(&["DEL", key]);
            }
        }
    }
}
