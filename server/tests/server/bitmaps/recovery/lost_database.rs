//! SQL goes back to an earlier copy, or is replaced by an empty database.

use std::sync::Arc;

use nix::sys::signal::Signal;

use super::fixture::TODAYS_FIGURE;
use crate::harness::*;

async fn set_price(daybit: &Api, price: u32) {
    let offer = json!({ "price": price, "gives": { "cards": 1 } });
    let catalog = json!({ "shop": { "card": offer } });
    daybit.send("PUT /v1/catalog", catalog).await.ok();
}

/// One user with 10 points, and a card for 3. Returns the URL of a copy of that.
async fn live_and_be_copied(daybit: &mut Daybit) -> String {
    set_price(daybit, 3).await;
    daybit.user("old").daily("2026-08-06").await;
    daybit.process.stop(Signal::SIGTERM);
    let copy = daybit.database().copy().await;
    daybit.restart(NOW).await;
    copy
}

async fn live_past_the_copy(daybit: &Daybit) {
    set_price(daybit, 8).await;
    daybit.user("old").check_in().await.is(201);
    daybit.user("new").check_in().await.is(201);
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 2 }));
    let operations = daybit.get("/v1/operations").await;
    operations.has(json!({ "database_went_back_at": null }));
}

async fn assert_follows_the_copy(daybit: &mut Daybit, redis: &RedisServer) {
    daybit.until_logged("gone back to an earlier copy").await;
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 0 }));
    let user = daybit.user("old");
    user.state().await.has(json!({ "points": 10 }));
    daybit.user("new").state().await.has(json!({ "points": 0 }));
    until("Redis and the rules are the copy's", async || {
        let catalog = daybit.get("/v1/catalog").await.text;
        let bitmaps = Vec::from_iter(redis.bitmaps("*:m:*").into_values());
        bitmaps == [[6]] && redis.keys("*:new").is_empty() && catalog.contains(r#""price":3"#)
    })
    .await;
    let purchase = user.buy("click", json!({ "offer": "card" })).await;
    purchase.has(json!({ "points": 7 }));
    user.check_in().await.is(201);
    daybit.cli(&["verify"]).await;

    let operations = daybit.get("/v1/operations").await.ok();
    assert!(operations["database_went_back_at"].is_string());
    let sign_in = daybit.request("POST /admin/sign-in");
    let cookie = Reply::to(sign_in.body(format!("key={KEY}"))).await.cookie();
    let console = Reply::to(daybit.request("GET /admin").header("cookie", cookie));
    console.await.says("turned out to be an earlier copy");
}

#[tokio::test]
async fn a_server_that_starts_on_an_earlier_copy_follows_it_and_says_so() {
    let (mut before, redis) = Daybit::with_redis("").await;
    let copy = live_and_be_copied(&mut before).await;
    live_past_the_copy(&before).await;
    before.process.kill();

    let setup = before.sibling("", &redis.url()).with("DATABASE_URL", &copy);
    assert_follows_the_copy(&mut setup.start().await, &redis).await;
}

#[tokio::test]
async fn a_copy_that_lacks_only_a_change_of_price_is_noticed_too() {
    let (mut before, redis) = Daybit::with_redis("").await;
    let copy = live_and_be_copied(&mut before).await;
    set_price(&before, 8).await;
    // A figure waits until Redis has every batch.
    before.figure(TODAYS_FIGURE).await;
    before.process.kill();

    let setup = before.sibling("", &redis.url()).with("DATABASE_URL", &copy);
    assert_follows_the_copy(&mut setup.start().await, &redis).await;
}

#[tokio::test]
async fn a_running_server_follows_a_database_that_goes_back_under_it() {
    let database = Arc::new(Database::Postgres(Postgres::start().await.into()));
    let redis = RedisServer::start(&[]).await;
    let setup = Setup::bare("").on_database(&database);
    let mut daybit = setup.with("REDIS_URL", &redis.url()).start().await;
    live_and_be_copied(&mut daybit).await;
    live_past_the_copy(&daybit).await;

    let elsewhere = database.url().replace("/postgres?", "/template1?");
    let mut connection = Connection::open(&elsewhere).await.unwrap();
    let restore = [
        "DROP DATABASE postgres WITH (FORCE)",
        "ALTER DATABASE postgres_copy RENAME TO postgres",
    ];
    for statement in restore {
        connection.run(statement).await.unwrap();
    }
    assert_follows_the_copy(&mut daybit, &redis).await;
}

#[tokio::test]
async fn an_empty_database_is_refused_beside_a_redis_that_has_users() {
    let (mut before, redis) = Daybit::with_redis("").await;
    before.user("42").check_in().await.is(201);
    before.process.kill();
    let keys = redis.keys("*");
    let database = Arc::new(Database::start().await);
    let setup = || {
        let setup = Setup::bare("").on_database(&database);
        setup.with("REDIS_URL", &redis.url())
    };

    // The first try must not make the second look rightful.
    for _try in 0..2 {
        let refusal = setup().refusal().await;
        assert!(refusal.contains("--accept-mismatch"), "{refusal}");
        assert_eq!(redis.keys("*"), keys);
    }

    let daybit = setup().with("ACCEPT_MISMATCH", "1").start().await;
    daybit.user("42").state().await.has(json!({ "points": 0 }));
    daybit.figure(TODAYS_FIGURE).await.has(json!({ "any": 0 }));
    until("the user has gone", async || redis.keys("*:42").is_empty()).await;
    drop(daybit);
    setup().start().await.user("42").check_in().await.is(201);
}
