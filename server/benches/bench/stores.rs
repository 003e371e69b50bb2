//! Check-ins on each arrangement of the stores, in alternating rounds.

use std::any::Any;

use crate::backlog::catch_up;
use crate::databases::Kind;
use crate::harness::*;
use crate::load::{self, BATCH_CONNECTIONS, each};
use crate::report::Table;
use crate::requests::{self, check_in};

const USERS: usize = 20_000;
const BATCH: usize = 1000;

struct Arrangement {
    name: &'static str,
    daybit: Daybit,
    _redis: Box<dyn Any>,
}

pub(crate) async fn side_by_side() {
    let arrangements = [
        one_redis("One Redis, SQLite", Kind::Sqlite).await,
        one_redis("One Redis, PostgreSQL", Kind::Postgres).await,
        cluster("A cluster of one primary, PostgreSQL", 1).await,
        cluster("A cluster of three primaries, PostgreSQL", 3).await,
    ];
    let mut singly = Table::default();
    let mut in_batches = Table::default();
    for today in days("2026-08-07..2026-08-11") {
        for Arrangement { name, daybit, .. } in &arrangements {
            daybit.noon(&today).await;
            singly.add(name, each(daybit.port, USERS, 201, check_in).await);
            catch_up(daybit).await;

            let batch = |number| {
                let users = number * BATCH..(number + 1) * BATCH;
                (users.start < USERS).then(|| requests::batch(users, "batch-"))
            };
            let run = load::drive(daybit.port, BATCH_CONNECTIONS, 200, batch).await;
            in_batches.add(name, run.of_items(BATCH));
            catch_up(daybit).await;
        }
    }
    println!("One at a time:\n");
    singly.print();
    println!("In batches of 1,000:\n");
    in_batches.print();
}

async fn one_redis(name: &'static str, database: Kind) -> Arrangement {
    let (daybit, redis) = database.serve().await;
    Arrangement {
        name,
        daybit,
        _redis: Box::new(redis),
    }
}

async fn cluster(name: &'static str, primaries: usize) -> Arrangement {
    let nodes = Node::start_primaries(primaries, &[]).await;
    let url = format!("redis+cluster://127.0.0.1:{}", nodes[0].redis.port);
    Arrangement {
        name,
        daybit: Kind::Postgres.setup("", &url).await.start().await,
        _redis: Box::new(nodes),
    }
}
