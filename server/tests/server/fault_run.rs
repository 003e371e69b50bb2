//! Racing clicks through a seeded series of faults, then an audit of what was acknowledged.
//!
//! `DAYBIT_FAULT_ROUNDS` makes it longer, and `DAYBIT_FAULT_SEED` picks another series.

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::harness::*;

#[derive(Clone, Copy, Debug)]
enum Disruption {
    KillServer,
    KillRedis,
    KillPostgres,
    Redis(Fault),
    Sql(Fault),
    FlushScripts,
    FillMemory,
}

fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[tokio::test]
async fn nothing_acknowledged_is_lost_or_doubled() {
    let mut redis = RedisServer::start(&[]).await;
    let mut postgres = Postgres::start().await;
    let to_redis = Proxy::to(redis.port).await;
    let to_sql = Proxy::to(postgres.port).await;
    let setup = || {
        Setup::bare("")
            .with("REDIS_URL", &to_redis.redis_url())
            .with("DATABASE_URL", &Postgres::url_at(to_sql.port))
    };
    let steady = setup().start().await;
    let mut victim = setup().start().await;
    let victims_api = Api::clone(&victim);

    let mut disruptions = [
        Disruption::KillServer,
        Disruption::KillRedis,
        Disruption::KillPostgres,
        Disruption::FlushScripts,
        Disruption::FillMemory,
        Disruption::Redis(Fault::Stall),
        Disruption::Redis(Fault::Cut),
        Disruption::Redis(Fault::LoseScriptReplies),
        Disruption::Sql(Fault::Stall),
        Disruption::Sql(Fault::Cut),
    ];
    let mut dice = StdRng::seed_from_u64(number_from_env("DAYBIT_FAULT_SEED", 1));

    let clicks = Clicks::default();
    let disrupt = async {
        for _ in 0..number_from_env("DAYBIT_FAULT_ROUNDS", 1) {
            disruptions.shuffle(&mut dice);
            for disruption in &disruptions {
                clicks.wait_for_progress().await;
                match *disruption {
                    Disruption::KillServer => victim.restart(NOW).await,
                    Disruption::KillRedis => redis.restart().await,
                    Disruption::KillPostgres => {
                        postgres.process.kill();
                        clicks.wait_for_progress().await;
                        postgres.come_up().await;
                    }
                    Disruption::Redis(fault) => {
                        to_redis.set(fault);
                        clicks.wait_for_failures().await;
                        to_redis.set(Fault::None);
                    }
                    Disruption::Sql(fault) => {
                        to_sql.set(fault);
                        clicks.wait_for_progress().await;
                        to_sql.set(Fault::None);
                    }
                    Disruption::FlushScripts => redis.run(&["SCRIPT", "FLUSH"]),
                    Disruption::FillMemory => {
                        redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
                        clicks.wait_for_failures().await;
                        redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
                    }
                }
            }
        }
        clicks.stop();
    };
    tokio::join!(clicks.run([&steady, &victims_api]), disrupt);

    clicks.audit(&steady).await;
}
