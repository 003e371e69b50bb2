//! Redis loses everything, or its latest writes.

use super::fixture::{Fixture, TODAYS_FIGURE};
use crate::harness::*;

#[tokio::test]
async fn a_flush() {
    Fixture::assert_recovers_from(async |fixture| fixture.redis.run(&["FLUSHALL"])).await;
}

#[tokio::test]
async fn a_restart_with_nothing() {
    Fixture::assert_recovers_from(async |fixture| fixture.redis.restart_empty().await).await;
}

#[tokio::test]
async fn an_old_snapshot_that_has_users_who_were_erased_since() {
    Fixture::assert_recovers_from(async |fixture| {
        fixture.redis.restart_from(&fixture.old_snapshot).await;
        // The snapshot is from before the old months went.
        fixture.daybit.figure(TODAYS_FIGURE).await.is(200);
        fixture.daybit.cli(&["archive"]).await;
    })
    .await;
}

#[tokio::test]
async fn a_failover_to_a_replica_that_lags() {
    let redis = Pair::start().await;
    let address = Proxy::to(redis.primary.port).await;
    let setup = Setup::new("").await.with("REDIS_URL", &address.redis_url());
    let daybit = setup.start().await;
    let [stays, leaves] = ["stays", "leaves"].map(|id| daybit.user(id));
    stays.daily("2026-08-06").await;
    leaves.daily("2026-08-06").await;
    redis.wait_for_replica().await;

    redis.replica.run::<()>(&["REPLICAOF", "NO", "ONE"]);
    stays.daily("2026-08-07").await;
    leaves.erase().await.is(204);
    address.redirect(redis.replica.port);

    stays.check_in().await.is(200);
    let both_days = "/v1/stats/active?from=2026-08-06&to=2026-08-07";
    let figure = daybit.figure(both_days).await;
    figure.has(json!({ "any": 1, "every": 1 }));
    stays.state().await.has(json!({ "points": 20 }));
    leaves.state().await.has(json!({ "points": 0 }));
    assert_eq!(redis.replica.bitmaps("*:m:*")["m:2026-08:stays"], [6, 7]);
    assert_eq!(redis.replica.keys("*:leaves"), [""; 0]);
}

/// The later write makes the record look whole, and says nothing of July.
#[tokio::test]
async fn a_lost_write_that_emptied_a_month_and_a_later_one_that_arrived() {
    let (mut daybit, redis) = Daybit::with_redis("").await;
    daybit.user("42").daily("2026-07-31 2026-08-06").await;
    daybit.figure(TODAYS_FIGURE).await.is(200);
    let july = redis.key("*:m:2026-07:42");
    let mark = july.replace("m:2026-07:42", "mark");
    let old_mark: Vec<u8> = redis.run(&["GET", &mark]);

    daybit.user("42").correct("2026-07-31", "missed").await.ok();
    daybit.user("42").daily("2026-08-07").await;
    daybit.process.kill();
    let mut set_back = redis::pipe();
    set_back.set(&mark, old_mark).setbit(&july, 30, true);
    set_back.exec(&mut redis.connection()).unwrap();

    daybit.restart(NOW).await;
    daybit.figure(TODAYS_FIGURE).await.is(200);
    assert_eq!(redis.keys(&july), [""; 0]);
}

/// No row leads from the correction to the user any more.
#[tokio::test]
async fn a_lost_write_that_emptied_a_month_and_then_an_erasure() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-07-31 2026-08-07").await;

    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
    user.correct("2026-07-31", "missed").await.ok();
    user.erase().await.is(204);
    redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);

    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 0 }));
    assert_eq!(redis.keys("*:42"), [""; 0]);
}

#[tokio::test]
async fn a_refill_whose_server_died_is_finished_by_the_next() {
    let (mut daybit, redis) = Daybit::with_redis("").await;
    daybit.user("erased").check_in().await.is(201);
    let mark = redis.key("*:u:erased").replace("u:erased", "mark");

    // The erasure does not reach Redis, and the refill stops short of removing what is left over.
    redis.run::<()>(&["ACL", "SETUSER", "default", "-scan", "-evalsha"]);
    daybit.user("erased").erase().await.is(204);
    redis.run::<()>(&["DEL", &mark]);
    redis.run::<()>(&["ACL", "SETUSER", "default", "+evalsha"]);
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 0 }));
    let state = daybit.user("erased").state().await;
    state.has(json!({ "points": 0 }));
    daybit.process.kill();
    assert_eq!(redis.keys("*:erased").len(), 2);

    redis.run::<()>(&["ACL", "SETUSER", "default", "+scan"]);
    daybit.restart(NOW).await;
    until("the erased user's keys have gone", async || {
        redis.keys("*:erased").is_empty()
    })
    .await;
}
