//! Redis as hosts run it: with idle timeouts, shards and ACLs.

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
        .figure("/v1/stats/active?from=2026-08-07&to=2026-08-07")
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
async fn a_plain_url_to_one_node_reaches_the_whole_cluster() {
    let first = Node::start(&[]).await;
    let second = Node::start(&[]).await;
    first.cluster::<()>(&["ADDSLOTSRANGE", "2000", "16383"]);
    second.cluster::<()>(&["ADDSLOTSRANGE", "0", "1999"]);
    first.meet(&second).await;
    first.wait_until_up().await;
    second.wait_until_up().await;

    let daybit = on(&first.redis).await.start().await;
    assert_works_under_load(&daybit).await;
    assert!(!second.redis.keys("*:m:*").is_empty());
}

#[tokio::test]
async fn any_redis_a_user_with_few_commands_and_one_prefix_can_do_everything() {
    let redis = RedisServer::start(&[]).await;
    let rules = "on >secret ~daybit:* +@connection +@scripting +@string +@bitmap +@hash \
                 +del +exists +expire +scan -@dangerous";
    let rules = Vec::from_iter(rules.split(' '));
    redis.run::<()>(&[&["ACL", "SETUSER", "app"], &*rules].concat());
    let url = redis.url().replace("//", "//app:secret@");
    let daybit = Setup::new("").await.with("REDIS_URL", &url).start().await;
    assert_works_under_load(&daybit).await;

    daybit.user("old").import("2026-01-01").await.ok();
    daybit.user("7").erase().await.is(204);
    daybit.cli(&["archive"]).await;
    redis.run::<()>(&["FLUSHALL"]);
    until("it is refilled", async || redis.keys("*:m:*").len() == 399).await;
    let denials: Vec<redis::Value> = redis.run(&["ACL", "LOG"]);
    assert_eq!(denials, []);
}

#[tokio::test]
async fn any_redis_an_acl_denial_is_named_at_start_up_and_costs_a_running_server_no_check_in() {
    let (daybit, redis) = Daybit::with_redis("").await;
    redis.run::<()>(&["ACL", "SETUSER", "default", "-setbit"]);

    daybit.user("42").check_in().await.is(201);
    daybit.user("42").state().await.has(json!({ "points": 10 }));
    let refusal = daybit.sibling("", &redis.url()).refusal().await;
    assert!(refusal.contains("its ACL denies SETBIT"), "{refusal}");

    redis.run::<()>(&["ACL", "SETUSER", "default", "+setbit"]);
    daybit.until_readiness("ok").await;
}

#[tokio::test]
async fn any_redis_the_child_starts_though_the_locale_is_not_installed() {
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
