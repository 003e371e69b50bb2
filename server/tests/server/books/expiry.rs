//! Points that expire.

use serde_json::Value;

use super::books_on;
use crate::harness::*;

const A_MONTH: &str = "points_expire = { after_months = 1 }";

fn expiring(held: i64, points: i64, on: &str) -> Value {
    json!({ "points": held, "expiring": { "points": points, "on": on } })
}

async fn set_rule(daybit: &Api, rule: Value) {
    let catalog = json!({ "points_expire": rule });
    daybit.send("PUT /v1/catalog", catalog).await.ok();
}

async fn until_expired(daybit: &Api, users: usize) -> Vec<Value> {
    until_some("the points are written off", async || {
        let events = daybit.filtered_events("type=points.expired").await;
        (events.len() >= users).then_some(events)
    })
    .await
}

#[tokio::test]
async fn the_first_to_expire_are_spent_first_and_end_by_the_default_zone() {
    let daybit = Daybit::start(&format!("zone = 'Asia/Shanghai'\n{A_MONTH}")).await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-08-15 2026-09-10").await;
    let spent = user.adjust(json!({ "points": -4 })).await;
    spent.has(expiring(16, 6, "2026-09-30"));

    daybit.at("2026-09-30T15:59:59Z").await;
    user.state().await.has(json!({ "points": 16 }));
    daybit.at("2026-09-30T16:00:00Z").await;
    user.state().await.has(expiring(10, 10, "2026-10-31"));
    let too_much = user.adjust(json!({ "points": -11 })).await;
    too_much.refused(409, "not_enough_balance");
    let last = user.adjust(json!({ "points": -10 })).await;
    last.has(json!({ "points": 0, "expiring": ABSENT }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_read_is_right_before_the_event() {
    let daybit = Daybit::start(A_MONTH).await;
    daybit.user("42").check_in().await.is(201);
    let lock = daybit.database().hold_writes().await;
    daybit.noon("2026-10-01").await;

    let user = daybit.user("42");
    user.state()
        .await
        .has(json!({ "points": 0, "expiring": ABSENT }));
    let outstanding = json!({ "outstanding": { "points": 10 } });
    books_on(&daybit, "2026-10-01").await.has(outstanding);
    lock.close().await;
    user.check_in()
        .await
        .has(json!({ "state": { "points": 10 } }));
    let events = json!([{}, { "type": "points.expired", "points": -10 }, { "points": 10 }]);
    user.ledger_has(events).await;
}

#[tokio::test]
async fn users_who_stay_away_get_one_event_from_two_servers() {
    let (one, redis) = Daybit::with_redis(A_MONTH).await;
    let other = one.sibling(A_MONTH, &redis.url()).start().await;
    one.check_in_many(1000).await;
    for id in 0..100 {
        let user = one.user(&format!("later-{id}"));
        user.adjust(json!({ "points": 10 })).await.ok();
    }
    for server in [&one, &other] {
        server.noon("2026-10-01").await;
    }
    let events = until_expired(&one, 1100).await;
    assert_eq!((events.len(), sum_of_points(&events)), (1100, -11_000));
    books_on(&one, "2026-10-01").await.has(json!({
        "outstanding": { "points": 0 },
        "days": [{ "causes": [{ "cause": "points.expired", "spent": { "points": 11_000 } }] }],
    }));
}

#[tokio::test]
async fn points_count_as_earned_when_expiry_is_turned_on_and_never_lose_a_promised_day() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    daybit.noon("2027-03-05").await;
    set_rule(&daybit, json!({ "after_months": 6 })).await;
    user.state().await.has(expiring(10, 10, "2027-09-30"));

    daybit.noon("2027-04-05").await;
    set_rule(&daybit, json!({ "after_months": 0 })).await;
    let later = user.daily("2027-05-05").await;
    later.has(json!({ "state": expiring(20, 10, "2027-05-31") }));
    set_rule(&daybit, json!({ "after_years": 1 })).await;
    user.state().await.has(expiring(20, 20, "2028-12-31"));

    set_rule(&daybit, json!({})).await;
    daybit.noon("2030-01-05").await;
    user.state()
        .await
        .has(json!({ "points": 20, "expiring": ABSENT }));
    set_rule(&daybit, json!({ "after_months": 1 })).await;
    user.state().await.has(expiring(20, 20, "2030-02-28"));
}

#[tokio::test]
async fn a_new_rule_in_the_file_replaces_the_old_one_whole() {
    let mut daybit = Daybit::start(A_MONTH).await;
    daybit.user("42").check_in().await.is(201);
    daybit.file("config.toml", "points_expire = { after_years = 0 }");
    daybit.restart(NOW).await;
    let state = daybit.user("42").state().await;
    state.has(expiring(10, 10, "2026-12-31"));

    let both = json!({ "points_expire": { "after_months": 1, "after_years": 1 } });
    daybit.send("PUT /v1/catalog", both).await.says("not both");
}

#[tokio::test]
async fn a_restore_keeps_the_age_of_points_and_dates_those_that_have_none() {
    let source = Daybit::start(A_MONTH).await;
    source.user("42").daily("2026-08-07 2026-09-07").await;
    let target = Daybit::start("").await;
    target.noon("2026-10-02").await;
    let export = source.cli(&["export"]).await;
    target
        .cli(&["import", target.file("all.jsonl", export)])
        .await;
    let state = target.user("42").state().await;
    state.has(expiring(10, 10, "2026-10-31"));
    until_expired(&target, 1).await;

    let without_expiry = Daybit::start("").await;
    without_expiry.user("old").check_in().await.is(201);
    let export = without_expiry.user("old").get("/export").await.ok();
    let restore = json!({ "users": [export] });
    target.send("POST /v1/restore", restore).await.ok();
    let state = target.user("old").state().await;
    state.has(expiring(10, 10, "2026-11-30"));
    target.cli(&["verify"]).await;
}

#[tokio::test]
async fn points_that_an_export_has_as_expired_stay_so_although_expiry_is_off() {
    let source = Daybit::start(A_MONTH).await;
    let user = source.user("42");
    user.daily("2026-08-06..2026-08-07").await;
    let mut export = user.get("/export").await.ok();
    export["points_by_month"] = json!({ "1970-01": 15, "2026-08": 5 });

    let target = Daybit::start(A_MONTH).await;
    set_rule(&target, json!({})).await;
    let restore = json!({ "users": [export] });
    target.send("POST /v1/restore", restore).await.ok();
    target.noon("2027-08-07").await;
    target.user("42").state().await.has(json!({ "points": 5 }));
}

#[tokio::test]
async fn a_catalog_of_only_items_and_offers_leaves_expiry_and_draws_alone() {
    let config = format!("{A_MONTH}\ndraws.wheel.prizes = [{{ weight = 1, gives = 1 }}]");
    let daybit = Daybit::start(&config).await;
    let kept = json!({ "points_expire": { "after_months": 1 }, "draws": { "wheel": {} } });
    let items = json!({ "items": { "pin": {} } });
    daybit.send("PUT /v1/catalog", items).await.has(kept);
    let removed = json!({ "draws": { "wheel": ABSENT } });
    let no_draws = json!({ "draws": {} });
    daybit.send("PUT /v1/catalog", no_draws).await.has(removed);
}

#[tokio::test]
async fn points_that_had_expired_before_an_erasure_count_as_expired() {
    let daybit = Daybit::start(A_MONTH).await;
    let user = daybit.user("42");
    user.daily("2026-08-07 2026-09-07").await;
    daybit.noon("2026-10-01").await;
    user.erase().await.is(204);
    let causes = json!([
        { "cause": "points.expired", "spent": { "points": 10 } },
        { "cause": "user.erased", "spent": { "points": 10 } },
    ]);
    let books = books_on(&daybit, "2026-10-01").await;
    books.has(json!({ "days": [{ "causes": causes }] }));
}
