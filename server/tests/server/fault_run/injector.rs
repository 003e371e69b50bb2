//! The faults. Each is over when it has been injected, but its damage may not be repaired yet.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, rngs::StdRng};

use super::{clients::Clients, deployment::Deployment};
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

pub(super) struct Injector {
    rng: StdRng,
    snapshots: Vec<Vec<u8>>,
}

impl Injector {
    pub(super) fn new(rng: StdRng) -> Self {
        Self {
            rng,
            snapshots: Vec::new(),
        }
    }

    pub(super) fn shuffled_faults(&mut self, deployment: &Deployment) -> Vec<Fault> {
        let mut faults = vec![
            Fault::KillServer(self.rng.random_range(0..2)),
            Fault::KillRedis,
            Fault::RestartEmpty,
            Fault::OldSnapshot,
            Fault::Failover,
            Fault::Flush,
            Fault::EvictByMemory,
            Fault::CutOffRedis,
        ];
        faults.extend([Fault::EvictKeys; 5]);
        if let Database::Postgres(_) = deployment.database {
            faults.push(Fault::KillDatabase);
        }
        faults.shuffle(&mut self.rng);
        faults
    }

    pub(super) async fn inject(
        &mut self,
        fault: Fault,
        deployment: &mut Deployment,
        clients: &Clients,
    ) {
        // Some faults meet a Redis that is whole, and others one that is still being repaired.
        let endpoint = self.rng.random_range(0..2);
        if self.rng.random_ratio(1, 5) {
            clients.read_figure(endpoint).await;
        }
        let writes = self.rng.random_range(1..8);
        let some_writes = async || clients.wait_for_writes(writes).await;
        some_writes().await;

        let redis = &mut deployment.redis.primary;
        match fault {
            Fault::KillServer(index) => {
                deployment.servers[index].process.kill();
                deployment.restart_server(index).await;
            }
            Fault::KillDatabase => {
                let Database::Postgres(postgres) = &mut deployment.database else {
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
                let index = self.rng.random::<u32>() as usize % self.snapshots.len();
                redis.restart_from(&self.snapshots[index]).await;
            }
            Fault::Failover => {
                deployment.redis.attach_replica().await;
                deployment
                    .redis
                    .replica
                    .run::<()>(&["REPLICAOF", "NO", "ONE"]);
                some_writes().await;
                deployment
                    .redis_address
                    .redirect(deployment.redis.replica.port);
                deployment.redis.swap_after_promotion().await;
                deployment.redis.replica.follow(&deployment.redis.primary);
            }
            Fault::Flush => redis.run(&["FLUSHALL"]),
            Fault::EvictKeys => self.evict_keys(redis),
            Fault::EvictByMemory => {
                redis.limit_memory_until_it_evicts();
                some_writes().await;
                redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
            }
            Fault::CutOffRedis => {
                deployment.redis_address.set(harness::Fault::Cut);
                some_writes().await;
                deployment.redis_address.set(harness::Fault::None);
            }
        }
    }

    fn keep(&mut self, snapshot: Vec<u8>) {
        self.snapshots.insert(0, snapshot);
        self.snapshots.truncate(SNAPSHOTS_KEPT);
    }

    /// The generator that chooses the faults must not depend on which keys there happen to be.
    fn evict_keys(&mut self, redis: &RedisServer) {
        let mut rng: StdRng = rand::SeedableRng::from_rng(&mut self.rng);
        for kind in Vec::from_iter(KINDS_OF_KEY.sample(&mut rng, 3)) {
            for key in redis.keys(kind).sample(&mut rng, 3) {
                redis.run::<()>(&["DEL", key]);
            }
        }
    }
}
