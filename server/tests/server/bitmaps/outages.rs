//! What is served while a store is down, stalled or full.

use crate::harness::*;

const TODAYS_FIGURE: &str = "/v1/stats/active?from=2026-08-07&to=2026-08-07";

async fn behind_proxy() -> (Daybit, RedisServer, Proxy) {
    let redis = RedisServer::start(&[]).await;
    let proxy = Proxy::to(redis.port).await;
    let setup = Setup::new("").await.with("REDIS_URL", &proxy.redis_url());
    (setup.start().await, redis, proxy)
}

async fn calendar(daybit: &Api, token: &str) -> Reply {
    Reply::to(daybit.request("GET /").bearer_auth(token)).await
}

async fn assert_goes_on_without_redis(fault: Fault) {
    let (daybit, redis, proxy) = behind_proxy().await;
    let user = daybit.user("42");
    user.daily("2026-08-06").await;
    daybit.at(NOW).await;

    proxy.set(fault);
    user.state().await.has(json!({ "points": 10 }));
    user.check_in().await.is(201);
    user.check_in().await.is(200);
    user.state()
        .await
        .has(json!({ "streak": { "current": 2 } }));
    calendar(&daybit, &user.token().await).await.is(200);
    daybit.until_readiness("degraded").await;
    daybit.get("/readyz").await.is(200);
    let figure = daybit.get(TODAYS_FIGURE).await;
    figure.refused(503, "store_unavailable");

    proxy.set(Fault::None);
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 1 }));
    daybit.until_readiness("ok").await;
    assert_eq!(redis.bitmaps("*:m:*")["m:2026-08:42"], [6, 7]);
}

#[tokio::test]
async fn check_ins_and_reads_go_on_while_redis_is_down() {
    assert_goes_on_without_redis(Fault::Cut).await;
}

#[tokio::test]
async fn check_ins_and_reads_go_on_while_redis_is_stalled() {
    assert_goes_on_without_redis(Fault::Stall).await;
}

#[tokio::test]
async fn a_server_that_dies_between_its_commit_and_its_setbit_is_made_up_for() {
    let (mut dying, redis, proxy) = behind_proxy().await;
    dying.user("42").daily("2026-08-06").await;
    dying.figure(TODAYS_FIGURE).await.is(200);
    proxy.set(Fault::Stall);
    dying.user("42").daily("2026-08-07").await;
    dying.process.kill();
    proxy.set(Fault::Cut);
    assert_eq!(redis.bitmaps("*:m:*")["m:2026-08:42"], [6]);

    let other = dying.sibling("", &redis.url()).start().await;
    let user = other.user("42");
    user.state().await.has(json!({ "points": 20 }));
    user.check_in().await.is(200);
    other.figure(TODAYS_FIGURE).await.has(json!({ "any": 1 }));
    until("the bit is set", async || {
        redis.bitmaps("*:m:*").get("m:2026-08:42") == Some(&vec![6, 7])
    })
    .await;
}

#[tokio::test]
async fn scripts_that_are_sent_again_count_nobody_twice() {
    let (daybit, _redis, proxy) = behind_proxy().await;
    daybit.user("loads-the-scripts").check_in().await.is(201);
    daybit.figure(TODAYS_FIGURE).await.is(200);

    proxy.set(Fault::LoseScriptReplies);
    daybit.user("42").check_in().await.is(201);
    until("some replies are lost", async || proxy.hits() >= 4).await;

    proxy.set(Fault::None);
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 2 }));
    daybit.user("42").state().await.has(json!({ "points": 10 }));
    daybit.cli(&["verify"]).await;
}

/// `refusing` and `taking` are commands for Redis.
async fn assert_goes_on_while_redis_refuses_writes(refusing: &[&str], taking: &[&str]) {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-06").await;

    redis.run::<()>(refusing);
    user.daily("2026-08-07").await;
    user.state().await.has(json!({ "points": 20 }));
    daybit.until_readiness("degraded").await;
    daybit.get(TODAYS_FIGURE).await.is(503);

    redis.run::<()>(taking);
    redis.run::<()>(&["SCRIPT", "FLUSH"]);
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 1 }));
    daybit.until_readiness("ok").await;
}

#[tokio::test]
async fn any_redis_a_full_redis_is_not_read_until_it_has_the_writes() {
    let limit = |bytes| ["CONFIG", "SET", "maxmemory", bytes];
    assert_goes_on_while_redis_refuses_writes(&limit("1"), &limit("0")).await;
}

#[tokio::test]
async fn a_primary_that_became_a_replica_is_not_read_until_it_has_the_writes() {
    let primary = RedisServer::start(&["--repl-diskless-sync-delay", "600"]).await;
    let demotion = ["REPLICAOF", "127.0.0.1", &primary.port.to_string()];
    assert_goes_on_while_redis_refuses_writes(&demotion, &["REPLICAOF", "NO", "ONE"]).await;
}

async fn assert_pages_load_without_sql(fault: Fault) {
    let redis = RedisServer::start(&[]).await;
    let postgres = Postgres::start().await;
    let proxy = Proxy::to(postgres.port).await;
    let setup = Setup::bare("").with("DATABASE_URL", &Postgres::url_at(proxy.port));
    let daybit = setup.with("REDIS_URL", &redis.url()).start().await;
    let [held, lacking] = ["held", "lacking"].map(|id| daybit.user(id));
    held.daily("2026-08-06").await;
    lacking.daily("2026-08-06").await;
    let tokens = [held.token().await, lacking.token().await];
    daybit.at(NOW).await;
    daybit.figure(TODAYS_FIGURE).await.is(200);
    redis.run::<()>(&["DEL", &redis.key("*:m:2026-08:lacking")]);

    proxy.set(fault);
    let (write, state, page, ready) = tokio::join!(
        held.check_in(),
        lacking.state(),
        calendar(&daybit, &tokens[1]),
        until_some("it is not ready", async || {
            Some(daybit.get("/readyz").await).filter(|reply| reply.status != Some(200))
        }),
    );
    for reply in [write, state, page, ready] {
        reply.is(503);
    }
    held.state()
        .await
        .has(json!({ "streak": { "current": 1 } }));
    calendar(&daybit, &tokens[0]).await.is(200);

    proxy.set(Fault::None);
    daybit.until_readiness("ok").await;
    held.check_in().await.is(201);
    lacking.state().await.has(json!({ "points": 10 }));
}

#[tokio::test]
async fn while_sql_is_down_writes_fail_and_pages_load_for_those_whom_redis_holds() {
    assert_pages_load_without_sql(Fault::Cut).await;
}

#[tokio::test]
async fn while_sql_is_stalled_writes_fail_and_pages_load_for_those_whom_redis_holds() {
    assert_pages_load_without_sql(Fault::Stall).await;
}
