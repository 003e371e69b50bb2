//! Racing clicks through a seeded series of faults, then an audit of what was acknowledged.
//!
//! `DAYBIT_FAULT_ROUNDS` makes it longer, and `DAYBIT_FAULT_SEED` picks another series.

use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::format_1::{compare, conversion, crowd::Crowd, sample::Sample};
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

#[tokio::test]
async fn an_upgrade_that_is_killed_again_and_again_loses_and_doubles_nothing() {
    let crowd = Crowd {
        users: 800,
        days: 25,
    };
    let events = crowd.event_count();
    let sample = Sample::load().await;
    crowd.join(&sample).await;
    // However fast the machine is, the upgrade cannot end before the last kill.
    conversion::hold_at(&sample.database, Crowd::position(events - 1)).await;

    let mut daybit = sample.setup_without_webhooks().start().await;
    let active = daybit.get("/v1/stats/active?from=2026-08-07&to=2026-08-07");
    let clicks = Clicks::beside(active.await.ok()["any"].as_u64().unwrap() as usize);
    let to_server = Proxy::to(daybit.port).await;
    let clicked = Api::new(to_server.port);

    let disrupt = async {
        for quarters_left in [3, 2, 1] {
            clicks.wait_for_progress().await;
            conversion::down_to(&daybit, events * quarters_left / 4).await;
            // A restarted server is on the real clock, so clicks wait until the test has set it.
            to_server.set(Fault::Stall);
            daybit.restart(NOW).await;
            to_server.set(Fault::None);
        }
        conversion::release(&sample.database).await;
        conversion::finished(&daybit).await;
        clicks.stop();
    };
    tokio::join!(clicks.run([&clicked, &clicked]), disrupt);

    clicks.audit(&daybit).await;
    compare::feed_with_crowd(&daybit, &sample.answers, crowd).await;
    let unfilled = sample.database.count("users WHERE record IS NULL").await;
    assert_eq!(unfilled, 0);
}
