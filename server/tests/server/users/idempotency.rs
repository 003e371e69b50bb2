//! How long an idempotency key lasts, and how it is spelt.

use nix::sys::signal::Signal;

use crate::harness::*;

async fn balance_after_grant(daybit: &Api, key: &str) -> u64 {
    let user = daybit.user("42");
    let state = user.adjust_once(key, json!({ "points": 5 })).await.ok();
    state["points"].as_u64().unwrap()
}

#[tokio::test]
async fn a_key_is_the_same_in_quotes_and_ends_by_the_test_clock() {
    let daybit = Daybit::start("").await;
    assert_eq!(balance_after_grant(&daybit, "k1").await, 5);
    assert_eq!(balance_after_grant(&daybit, "\"k1\"").await, 5);

    daybit.at("2026-08-08T11:59:59Z").await;
    assert_eq!(balance_after_grant(&daybit, "k1").await, 5);
    daybit.at("2026-08-08T12:00:00Z").await;
    assert_eq!(balance_after_grant(&daybit, "k1").await, 10);
    assert_eq!(balance_after_grant(&daybit, "k1").await, 10);
}

#[tokio::test]
async fn a_key_outlives_all_that_redis_holds() {
    let (daybit, redis) = Daybit::with_redis("").await;
    assert_eq!(balance_after_grant(&daybit, "order-1").await, 5);
    redis.run::<()>(&["FLUSHALL"]);
    assert_eq!(balance_after_grant(&daybit, "order-1").await, 5);
}

#[tokio::test]
async fn only_the_keys_that_have_ended_are_deleted() {
    let (mut daybit, redis) = Daybit::with_redis("").await;
    daybit.noon("2020-01-01").await;
    balance_after_grant(&daybit, "old").await;
    daybit.at(&chrono::Utc::now().to_rfc3339()).await;
    balance_after_grant(&daybit, "new").await;
    daybit.process.stop(Signal::SIGTERM);

    let setup = daybit.sibling("", &redis.url());
    let mut on_real_clock = setup.without("TEST_CLOCK").spawn();
    on_real_clock.wait().await;
    let keys = async || daybit.database().count("idempotency_keys").await;
    until("one is left", async || keys().await == 1).await;
    assert_eq!(balance_after_grant(&on_real_clock, "new").await, 10);
}
