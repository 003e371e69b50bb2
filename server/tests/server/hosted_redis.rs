//! Redis as hosts run it: with idle timeouts, shards, ACLs and eviction.

use futures_util::future::join_all;

use crate::harness::*;

async fn on(redis: &RedisServer) -> Setup {
    Setup::new("").await.with("REDIS_URL", &redis.url())
}

async fn assert_works_under_load(daybit: &Daybit) {
    let check_in = async |user: u32| daybit.user(&user.to_string()).check_in().await.is(201);
    join_all((1000..1200).map(check_in)).await;
    daybit.check_in_many(200).await;
    assert_eq!(daybit.all_events("/v1/events").await.len(), 400);
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 400 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_closed_connection_or_a_restart_costs_no_request() {
    let (daybit, mut redis) = Daybit::with_redis("").await;
    daybit.user("first").check_in().await.is(201);

    redis.run::<()>(&["CLIENT", "KILL", "TYPE", "normal"]);
    daybit.user("second").check_in().await.is(201);

    redis.restart().await;
    daybit.user("third").check_in().await.is(201);
    assert_eq!(daybit.all_events("/v1/events").await.len(), 3);
}

#[tokio::test]
async fn a_sharded_endpoint_behind_a_plain_url_works_under_load() {
    let node = Node::start(&[]).await;
    node.cluster::<()>(&["ADDSLOTSRANGE", "0", "16383"]);
    node.wait_until_up().await;
    assert_works_under_load(&on(&node.redis).await.start().await).await;
}

#[tokio::test]
async fn a_plain_url_to_one_node_reaches_the_whole_cluster_and_each_primarys_policy() {
    let first = Node::start(&[]).await;
    let second = Node::start(&["--maxmemory-policy", "allkeys-lru"]).await;
    first.cluster::<()>(&["ADDSLOTSRANGE", "2000", "16383"]);
    second.cluster::<()>(&["ADDSLOTSRANGE", "0", "1999"]);
    first.meet(&second).await;
    first.wait_until_up().await;
    second.wait_until_up().await;

    let daybit = on(&first.redis).await.start().await;
    assert_works_under_load(&daybit).await;
    let ready = daybit.get("/readyz").await;
    ready.has(json!({ "eviction_policy": "allkeys-lru" }));
}

#[tokio::test]
async fn an_evicting_policy_is_named_where_config_is_forbidden() {
    let redis = RedisServer::start(&["--maxmemory-policy", "volatile-lru"]).await;
    redis.run::<()>(&["ACL", "SETUSER", "default", "-config"]);
    let daybit = on(&redis).await.start().await;

    let log = daybit.process.log();
    assert!(log.contains("maxmemory-policy is volatile-lru"), "{log}");
    let named = json!({ "eviction_policy": "volatile-lru" });
    daybit.get("/readyz").await.is(200).has(named.clone());
    daybit.get("/v1/operations").await.has(named);

    let sign_in = daybit.request("POST /admin/sign-in");
    let cookie = Reply::to(sign_in.body(format!("key={KEY}"))).await.cookie();
    Reply::to(daybit.request("GET /admin").header("cookie", cookie))
        .await
        .says("maxmemory-policy is volatile-lru");
}

#[tokio::test]
async fn an_acl_denial_is_named_at_start_up_and_in_a_write() {
    let (daybit, redis) = Daybit::with_redis("").await;
    redis.run::<()>(&["ACL", "SETUSER", "default", "-xadd"]);

    let write = daybit.user("42").check_in().await;
    let write = write.refused(503, "store_unavailable");
    assert!(!write.text.contains("type of value"), "{}", write.text);
    daybit.get("/readyz").await.is(503).says("denies XADD");
    let refusal = daybit.sibling("", &redis.url()).refusal().await;
    assert!(refusal.contains("its ACL denies XADD"), "{refusal}");

    redis.run::<()>(&["ACL", "SETUSER", "default", "+xadd"]);
    daybit.user("42").check_in().await.is(201);
}

#[tokio::test]
async fn the_child_starts_though_the_locale_is_not_installed() {
    let setup = Setup::bare("").env("LANG", "xx_XX.UTF-8");
    let daybit = setup.env("LC_ALL", "xx_XX.UTF-8").start().await;
    daybit.user("42").check_in().await.is(201);
}

#[tokio::test]
#[ignore = "`./dev test-stores redis-6` runs it, on a Redis that no other test can use"]
async fn redis_6_is_refused() {
    let redis = RedisServer::start(&[]).await;
    for setup in [on(&redis).await, Setup::bare("")] {
        let refusal = setup.refusal().await;
        assert!(refusal.contains("Redis 7.0 or later"), "{refusal}");
        assert!(!refusal.contains("ready"), "{refusal}");
    }
}
