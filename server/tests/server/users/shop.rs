//! Buying offers for points.

use futures_util::future::join_all;

use crate::harness::*;

const SHOP: &str = "
items.coupon = {}
shop.coupon = { price = 25, gives.items.coupon = 2 }
shop.card = { price = 60, gives.cards = 1, per_month = 1 }
shop.freezes = { price = 10, gives.freezes = 2 }
";

async fn with_points(daybit: &Daybit, points: i64) -> User {
    let user = daybit.user("42");
    user.adjust(json!({ "points": points })).await.ok();
    user
}

#[tokio::test]
async fn a_user_buys_for_themselves_and_the_event_says_what() {
    let daybit = Daybit::start(SHOP).await;
    let user = with_points(&daybit, 30).await;
    let request = daybit
        .request("POST /v1/me/purchases")
        .bearer_auth(user.token().await)
        .header("Idempotency-Key", "click-1")
        .json(&json!({ "offer": "coupon", "price": 25 }));
    Reply::to(request)
        .await
        .is(200)
        .has(json!({ "points": 5, "items": { "coupon": 2 } }));
    user.ledger_has(json!([{}, {
        "type": "offer.bought", "offer": "coupon", "key": "click-1",
        "cost": 25, "points": -25, "items": { "coupon": 2 },
    }]))
    .await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn refusals_come_in_order_and_charge_nothing() {
    let daybit = Daybit::start(SHOP).await;
    let user = with_points(&daybit, 70).await;
    user.buy("1", json!({ "offer": "card" })).await.ok();
    user.adjust(json!({ "freezes": 1 })).await.ok();

    for (purchase, status, code) in [
        (json!({ "offer": "Pony", "price": 1 }), 404, "unknown_offer"),
        (
            json!({ "offer": "card", "price": 61 }),
            409,
            "price_changed",
        ),
        (json!({ "offer": "card" }), 409, "limit_reached"),
        (json!({ "offer": "freezes" }), 409, "limit_reached"),
        (json!({ "offer": "coupon" }), 409, "not_enough_points"),
    ] {
        user.buy("2", purchase).await.refused(status, code);
    }
    user.send("POST", "/purchases", json!({ "offer": "freezes" }))
        .await
        .refused(400, "invalid_request")
        .says("Idempotency-Key");
    user.state()
        .await
        .has(json!({ "points": 10, "freezes": 1 }));
}

#[tokio::test]
async fn the_monthly_limit_follows_the_users_calendar_and_survives_a_backup() {
    let daybit = Daybit::start(SHOP).await;
    let user = with_points(&daybit, 200).await;
    user.settings(json!({ "zone": "Asia/Tokyo" })).await.ok();
    user.buy("1", json!({ "offer": "card" })).await.ok();
    let backup = daybit.file("backup.jsonl", daybit.cli(&["export"]).await);
    user.erase().await.is(204);
    daybit.cli(&["import", backup, "--include-erased"]).await;

    daybit.at("2026-08-31T14:59:59Z").await;
    user.buy("2", json!({ "offer": "card" }))
        .await
        .refused(409, "limit_reached");
    daybit.at("2026-08-31T15:00:00Z").await;
    user.buy("2", json!({ "offer": "card" }))
        .await
        .has(json!({ "cards": 2 }));
}

#[tokio::test]
async fn racing_purchases_pay_once_for_each_key_and_never_overspend() {
    let daybit = Daybit::start(SHOP).await;
    let user = with_points(&daybit, 80).await;
    let buy = async |key: String| user.buy(&key, json!({ "offer": "coupon" })).await;
    for reply in join_all((0..8).map(|_| buy("same".into()))).await {
        reply.has(json!({ "points": 55 }));
    }
    let replies = join_all((0..8).map(|key| buy(key.to_string()))).await;
    let bought = replies.iter().filter(|reply| reply.status == Some(200));
    assert_eq!(bought.count(), 2);
    user.state()
        .await
        .has(json!({ "points": 5, "items": { "coupon": 6 } }));
}

#[tokio::test]
async fn a_purchase_cannot_use_up_the_key_of_an_adjustment() {
    let daybit = Daybit::start(SHOP).await;
    let user = with_points(&daybit, 100).await;
    user.buy("refund-7", json!({ "offer": "coupon" }))
        .await
        .ok();
    user.buy("refund-7", json!({ "offer": "card" }))
        .await
        .refused(409, "idempotency_conflict");
    user.adjust_once("refund-7", json!({ "points": -50 }))
        .await
        .has(json!({ "points": 25 }));
}
