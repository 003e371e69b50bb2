//! Racing clicks through a seeded series of faults, then an audit of what was acknowledged.
//!
//! `DAYBIT_FAULT_ROUNDS` makes it longer, and `DAYBIT_FAULT_SEED` picks another series.

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::harness::*;

#[derive(Clone, Copy, Debug)]
enum Blow {
    KillServer,
    KillRedis,
    KillPostgres,
    Redis(Fault),
    Sql(Fault),
    FlushScripts,
    FillMemory,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[tokio::test]
async fn nothing_acknowledged_is_lost_or_doubled() {
    let (mut redis, mut postgres) = (RedisServer::start(&[]).await, Postgres::start().await);
    let (to_redis, to_sql) = (Proxy::to(redis.port).await, Proxy::to(postgres.port).await);
    let setup = || {
        Setup::bare("")
            .with("REDIS_URL", &to_redis.redis_url())
            .with("DATABASE_URL", &Postgres::url_at(to_sql.port))
    };
    let (steady, mut victim, clicks) = (
        setup().start().await,
        setup().start().await,
        Clicks::default(),
    );
    let victims_api = Api::clone(&victim);

    let mut blows = vec![
        Blow::KillServer,
        Blow::KillRedis,
        Blow::KillPostgres,
        Blow::FlushScripts,
        Blow::FillMemory,
    ];
    blows.extend([Fault::Stall, Fault::Cut, Fault::LoseScriptReplies].map(Blow::Redis));
    blows.extend([Fault::Stall, Fault::Cut].map(Blow::Sql));
    let mut dice = StdRng::seed_from_u64(setting("DAYBIT_FAULT_SEED", 1));
    let strike = async {
        for _ in 0..setting("DAYBIT_FAULT_ROUNDS", 1) {
            blows.shuffle(&mut dice);
            for blow in &blows {
                clicks.wait_for_progress().await;
                match *blow {
                    Blow::KillServer => victim.restart(NOW).await,
                    Blow::KillRedis => redis.restart().await,
                    Blow::KillPostgres => {
                        postgres.process.kill();
                        clicks.wait_for_progress().await;
                        postgres.come_up().await;
                    }
                    Blow::Redis(fault) => {
                        to_redis.set(fault);
                        clicks.wait_for_failures().await;
                        to_redis.set(Fault::None);
                    }
                    Blow::Sql(fault) => {
                        to_sql.set(fault);
                        clicks.wait_for_progress().await;
                        to_sql.set(Fault::None);
                    }
                    Blow::FlushScripts => redis.run(&["SCRIPT", "FLUSH"]),
                    Blow::FillMemory => {
                        redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
                        clicks.wait_for_failures().await;
                        redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
                    }
                }
            }
        }
        clicks.stop();
    };
    tokio::join!(clicks.run([&steady, &victims_api]), strike);
    clicks.audit(&steady).await;
}
