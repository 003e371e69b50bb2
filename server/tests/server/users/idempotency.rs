//! How long an idempotency key lasts, and how it is spelt.

use nix::sys::signal::Signal;

use crate::harness::*;

async fn balance_after_grant(daybit: &Api, key: &str) -> u64 {
    let user = daybit.user("42");
    let state = user.adjust_once(key, json!({ "points": 5 })).await.ok();
    state["points"].as_u64().unwrap()
}

#[tokio::test]
async fn a_key_is_the_same_in_quotes() {
    let daybit = Daybit::start("").await;
    for (key, balance) in [
        ("k1", 5),
        (r#""k1""#, 5),
        (r#"""k1"""#, 10),
        (r#"""k1"""#, 10),
    ] {
        assert_eq!(balance_after_grant(&daybit, key).await, balance, "{key}");
    }
}

#[tokio::test]
async fn an_adjustments_or_a_purchases_key_lasts_as_long_as_its_event() {
    let config = "archive.forget_after_months = 12\nshop.card = { price = 1, gives.cards = 1 }";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    let keys = async || daybit.database().count("idempotency_keys").await;

    for day in ["2026-08-07", "2026-08-09", "2027-08-31"] {
        daybit.noon(day).await;
        daybit.cli(&["archive"]).await;
        balance_after_grant(&daybit, "order-1").await;
        user.buy("order-2", json!({ "offer": "card" }))
            .await
            .has(json!({ "points": 4, "cards": 1 }));
    }

    daybit.noon("2027-09-01").await;
    daybit.cli(&["archive"]).await;
    assert_eq!(keys().await, 0);
    assert_eq!(balance_after_grant(&daybit, "order-1").await, 9);

    user.erase().await.is(204);
    assert_eq!(keys().await, 0);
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
    let (mut daybit, redis) = Daybit::with_redis("goal = 50").await;
    let lesson = json!({ "amount": 1 });
    daybit.noon("2020-01-01").await;
    balance_after_grant(&daybit, "order").await;
    daybit.user("42").activity("old", lesson.clone()).await.ok();
    daybit.at(&chrono::Utc::now().to_rfc3339()).await;
    daybit.user("42").activity("new", lesson).await.ok();
    daybit.process.stop(Signal::SIGTERM);

    let setup = daybit.sibling("goal = 50", &redis.url());
    let mut on_real_clock = setup.without("TEST_CLOCK").spawn();
    on_real_clock.wait().await;

    let keys = async || daybit.database().count("idempotency_keys").await;
    until("two are left", async || keys().await == 2).await;
    assert_eq!(balance_after_grant(&on_real_clock, "order").await, 5);
    on_real_clock
        .user("42")
        .activity("new", json!({ "amount": 2 }))
        .await
        .refused(409, "idempotency_conflict");
}
