//! Each code is given once, and stays a secret.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use serde_json::Value;

use super::{add_codes, with_points};
use crate::harness::*;

const VOUCHERS: &str = "
items.voucher = { codes = true }
items.other = { codes = true }
items.pin = {}
shop.voucher = { price = 10, gives.items.voucher = 1 }
rewards.daily = [{ points = 10, items.voucher = 1 }]
";

fn voucher() -> Value {
    json!({ "offer": "voucher" })
}

fn codes(list: &[&str]) -> Value {
    let given = |code| json!({ "item": "voucher", "code": code });
    list.iter().map(given).collect()
}

#[tokio::test]
async fn codes_are_given_in_order_and_a_repeat_gets_the_same() {
    let daybit = Daybit::start(VOUCHERS).await;
    let user = with_points(&daybit, "42", 100).await;
    user.buy("1", voucher()).await.refused(409, "sold_out");
    add_codes(&daybit, "voucher", &["Z007", " A1 ", "Z007", "m"])
        .await
        .has(json!({ "added": 3, "existing": 1 }));

    let bought = json!({ "points": 90, "reward": { "codes": codes(&["Z007"]) } });
    for reply in join_all([0; 3].map(|_| user.buy("1", voucher()))).await {
        reply.has(bought.clone());
    }
    let won = json!({ "reward": { "codes": codes(&["A1"]) } });
    user.check_in().await.has(won);
    user.ledger_has(json!([{}, { "codes": codes(&["Z007"]) }, { "codes": codes(&["A1"]) }]))
        .await;
    let own = daybit.request("GET /v1/me/codes");
    Reply::to(own.bearer_auth(user.token().await))
        .await
        .has(json!({ "codes": codes(&["A1", "Z007"]), "next": null }));
    let none = json!({ "codes": [] });
    daybit.user("other").get("/codes").await.has(none);
}

#[tokio::test]
async fn no_code_is_given_twice_by_two_servers() {
    let (one, redis) = Daybit::with_redis(VOUCHERS).await;
    let other = one.sibling(VOUCHERS, &redis.url()).start().await;
    let pool = BTreeSet::from_iter((0..60).map(|number| format!("code-{number}")));
    add_codes(&one, "voucher", &Vec::from_iter(&pool))
        .await
        .ok();

    let checking = (0..100).zip([&one, &other].into_iter().cycle());
    let checking = checking.map(async |(id, server)| {
        let user = server.user(&id.to_string());
        let reward = user.check_in().await.ok()["reward"].take();
        let listed = user.get("/codes").await.ok()["codes"].take();
        assert_eq!(reward.get("codes").unwrap_or(&json!([])), &listed);
        texts(listed.as_array().unwrap(), "code")
    });
    let mut given = join_all(checking).await.concat();
    given.sort();
    assert_eq!(given, Vec::from_iter(pool));
    one.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_code_that_was_given_never_returns_to_any_pool() {
    let daybit = Daybit::start(VOUCHERS).await;
    add_codes(&daybit, "voucher", &["A", "B", "C"]).await.ok();
    daybit.user("42").check_in().await.is(201);
    daybit.user("42").erase().await.is(204);
    daybit
        .user("42")
        .get("/codes")
        .await
        .has(json!({ "codes": [] }));
    let emptied = daybit.send("DELETE /v1/items/voucher/codes", json!({}));
    emptied.await.has(json!({ "removed": 2 }));

    let again = add_codes(&daybit, "other", &["A", "B"]).await;
    again.has(json!({ "added": 1, "existing": 1 }));
    let counts = json!({ "given": 1, "left": 0 });
    daybit.get("/v1/items/voucher").await.has(counts);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_adjustment_gives_no_item_without_a_code() {
    let daybit = Daybit::start(VOUCHERS).await;
    add_codes(&daybit, "voucher", &["A", "B"]).await.ok();
    let user = daybit.user("42");
    let give = async |count| user.adjust(json!({ "items": { "voucher": count } })).await;
    give(3).await.refused(409, "sold_out");
    give(101).await.refused(400, "invalid_request");
    give(2).await.ok();
    give(-1).await.has(json!({ "items": { "voucher": 1 } }));
    let both = json!({ "codes": codes(&["B", "A"]) });
    user.get("/codes").await.has(both);
}

#[tokio::test]
async fn many_codes_come_in_pages() {
    let daybit = Daybit::start(VOUCHERS).await;
    let pool = Vec::from_iter((0..1100).map(|number| format!("c{number}")));
    let added = add_codes(&daybit, "voucher", &pool).await;
    added.has(json!({ "added": 1100 }));
    let user = daybit.user("42");
    for _ in 0..11 {
        user.adjust(json!({ "items": { "voucher": 100 } }))
            .await
            .ok();
    }
    let first = user.get("/codes").await.ok();
    let next = first["next"].as_str().unwrap();
    let second = user.get(&format!("/codes?after={next}")).await.ok();
    assert_eq!(second["next"], Value::Null);
    let page = |page: &Value| texts(page["codes"].as_array().unwrap(), "code");
    let mut all = [page(&first), page(&second)].concat();
    all.reverse();
    assert_eq!(all, pool);
}

#[tokio::test]
async fn bad_codes_are_refused_whole_and_a_pool_has_a_limit() {
    let daybit = Daybit::start(VOUCHERS).await;
    for (bad, words) in [
        (" ".into(), "codes[1]: a code is empty"),
        ("a\tb".into(), "control character"),
        ("x".repeat(501), "longer than 500"),
    ] {
        let refused = add_codes(&daybit, "voucher", &["good".into(), bad]).await;
        refused.refused(400, "invalid_request").says(words);
    }
    add_codes(&daybit, "pin", &["A"])
        .await
        .says("`codes = true`");
    add_codes(&daybit, "none", &["A"])
        .await
        .refused(404, "not_found");
    daybit
        .get("/v1/items/voucher")
        .await
        .has(json!({ "left": 0 }));

    let nearly_full = "INSERT INTO stock VALUES ('voucher', 0, 999999, 999999)";
    daybit.database().run(nearly_full).await;
    add_codes(&daybit, "voucher", &["A", "B"])
        .await
        .refused(400, "invalid_request")
        .says("at most 1000000 unused codes");
    add_codes(&daybit, "voucher", &["A"]).await.ok();
}

#[tokio::test]
async fn codes_stay_out_of_logs_metrics_and_public_routes() {
    let setup = Setup::new(VOUCHERS).await.with("LOG", "debug");
    let daybit = setup.start().await;
    let secrets = ["SECRET-1", "SECRET-2", "SECRET-3"];
    add_codes(&daybit, "voucher", &secrets).await.ok();
    let refused = add_codes(&daybit, "voucher", &["SECRET-\n4"]).await;
    let user = daybit.user("42");
    user.check_in().await.says("SECRET-1");
    user.buy("1", voucher()).await.says("SECRET-2");
    daybit.cli(&["export"]).await;

    let mut texts = vec![refused.text, daybit.process.log()];
    assert!(texts[1].contains("/v1/items/{id}/codes"));
    for path in [
        "/metrics",
        "/v1/operations",
        "/v1/catalog",
        "/v1/items/voucher",
    ] {
        texts.push(daybit.get(path).await.is(200).text);
    }
    let token = daybit.user("other").token().await;
    for route in ["GET /v1/items/voucher", "GET /v1/users/42/codes"] {
        let reply = Reply::to(daybit.request(route).bearer_auth(&token)).await;
        assert!(matches!(reply.status, Some(401 | 403)), "{route}");
    }
    for text in texts {
        assert!(!text.contains("SECRET-"), "{text}");
    }
}

#[tokio::test]
async fn a_restore_keeps_the_pools_the_counts_and_who_has_which_code() {
    let source = Daybit::start(VOUCHERS).await;
    add_codes(&source, "voucher", &["Z", "Y", "X", "W"])
        .await
        .ok();
    source.user("erased").check_in().await.is(201);
    source.user("erased").erase().await.is(204);
    source.user("42").check_in().await.is(201);
    let export = source.cli(&["export"]).await;

    let target = Daybit::start("").await;
    let counts = json!({ "given": 2, "left": 2 });
    for _ in 0..2 {
        target
            .cli(&["import", target.file("all.jsonl", &export)])
            .await;
        target.get("/v1/items/voucher").await.has(counts.clone());
        target.cli(&["verify"]).await;
    }
    let own = json!({ "codes": codes(&["Y"]) });
    target.user("42").get("/codes").await.has(own);
    let known = add_codes(&target, "voucher", &["Z"]).await;
    known.has(json!({ "existing": 1 }));
    let next = json!({ "order": 3, "reward": { "codes": codes(&["X"]) } });
    target.user("new").check_in().await.has(next);
}

#[tokio::test]
async fn a_restored_user_takes_their_code_out_of_the_pool() {
    let source = Daybit::start(VOUCHERS).await;
    let target = Daybit::start(VOUCHERS).await;
    for daybit in [&source, &target] {
        add_codes(daybit, "voucher", &["A", "B"]).await.ok();
    }
    source.user("42").check_in().await.is(201);
    let export = source.user("42").get("/export").await.ok();
    let restore = json!({ "users": [export] });
    target.send("POST /v1/restore", restore).await.ok();

    let next = json!({ "reward": { "codes": codes(&["B"]) } });
    target.user("new").check_in().await.has(next);
    let counts = json!({ "given": 2, "left": 0 });
    target.get("/v1/items/voucher").await.has(counts);
    target.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_reward_has_its_code_when_a_first_zone_also_changes_another_track() {
    let daybit = Daybit::start(&format!("{VOUCHERS}tracks.gym = {{}}")).await;
    add_codes(&daybit, "voucher", &["A"]).await.ok();
    let user = daybit.user("42");
    user.track("gym").daily("2026-08-06").await;
    daybit.at(NOW).await;
    let ahead = json!({ "zone": "Pacific/Kiritimati" });
    let won = json!({ "reward": { "codes": codes(&["A"]) } });
    user.check_in_with(ahead).await.has(won);
    assert_eq!(user.ledger().await.last().unwrap()["type"], "day.frozen");
}

#[tokio::test]
async fn a_pool_is_low_at_a_tenth_of_its_last_refill() {
    let daybit = Daybit::start(VOUCHERS).await;
    let user = daybit.user("42");
    let give = async |count| user.adjust(json!({ "items": { "voucher": count } })).await;
    let pool = Vec::from_iter((0..110).map(|number| format!("c{number}")));
    add_codes(&daybit, "voucher", &pool[..100]).await.ok();
    give(100).await.ok();
    add_codes(&daybit, "voucher", &pool[100..]).await.ok();
    give(8).await.ok();
    let not_yet = json!({ "left": 2, "low": false });
    daybit.get("/v1/items/voucher").await.has(not_yet);
    give(1).await.ok();
    let notices = daybit.filtered_events("type=item.low").await;
    assert!(holds(
        &notices.into(),
        &json!([{ "left": 0 }, { "left": 1 }])
    ));
}
