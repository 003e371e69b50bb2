//! Refunds, and the stock, draws and codes of what is undone.

use super::{add_codes, with_points};
use crate::harness::*;

const TODAY: &str = "2026-08-07";

#[tokio::test]
async fn a_refund_returns_the_price_the_limits_and_the_stock_but_not_the_code() {
    let config = "items.film = { stock = 1, codes = true }
                  shop.film = { price = 30, gives.items.film = 1, per_month = 1, per_user = 1 }";
    let daybit = Daybit::start(config).await;
    add_codes(&daybit, "film", &["A", "B"]).await.ok();
    let user = with_points(&daybit, "42", 30).await;
    let film = json!({ "offer": "film" });
    user.buy("order-1", film.clone()).await.ok();

    let refunded = user.undo(json!({ "key": "order-1" })).await;
    refunded.has(json!({ "points": 30, "items": { "film": ABSENT } }));
    let event = json!({
        "undoes_type": "offer.bought", "offer": "film", "points": 30, "items": { "film": -1 },
        "codes": [{ "item": "film", "code": "A" }],
    });
    user.ledger_has(json!([{}, {}, event])).await;
    user.get("/codes").await.has(json!({ "codes": [] }));
    daybit
        .get("/v1/items/film")
        .await
        .has(json!({ "given": 0, "left": 1 }));
    add_codes(&daybit, "film", &["A"])
        .await
        .has(json!({ "added": 0 }));
    user.buy("order-1", film.clone())
        .await
        .has(json!({ "points": 30 }));

    let again = user.buy("order-2", film).await;
    again.has(json!({ "points": 0, "reward": { "codes": [{ "code": "B" }] } }));
    user.adjust_once("redeemed", json!({ "items": { "film": -1 } }))
        .await
        .ok();
    user.undo(json!({ "key": "order-2" }))
        .await
        .refused(409, "not_enough_balance");

    // An item that comes back to its holder takes neither stock nor a code.
    user.undo(json!({ "key": "redeemed" }))
        .await
        .has(json!({ "items": { "film": 1 } }));
    daybit
        .get("/v1/items/film")
        .await
        .has(json!({ "given": 1, "left": 0 }));
    user.get("/codes")
        .await
        .has(json!({ "codes": [{ "code": "B" }] }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_day_that_is_checked_again_gives_the_same_draw_and_code_from_an_empty_pool() {
    let config = "items.pin = { codes = true }
                  rewards.daily = [{ items.pin = 1, draw = 'wheel' }]
                  draws.wheel.prizes = [{ weight = 1, gives.points = { min = 1, max = 999999 } }]";
    let (daybit, redis) = Daybit::with_redis(config).await;
    add_codes(&daybit, "pin", &["SECRET-PIN"]).await.ok();
    let user = daybit.user("42");
    let first = user.check_in().await.ok()["reward"].clone();

    for _ in 0..2 {
        user.undo(json!({ "day": TODAY }))
            .await
            .has(json!({ "points": 0 }));
        user.get("/codes").await.has(json!({ "codes": [] }));
        assert!(!String::from_utf8_lossy(&redis.cached_record()).contains("SECRET-PIN"));
        daybit.cli(&["verify"]).await;
        assert_eq!(user.check_in().await.ok()["reward"], first);
    }
    user.get("/codes")
        .await
        .has(json!({ "codes": [{ "code": "SECRET-PIN" }] }));
    daybit
        .get("/v1/items/pin")
        .await
        .has(json!({ "given": 1, "left": 0 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_item_that_someone_else_has_won_meanwhile_is_sold_out() {
    let daybit =
        Daybit::start("items.phone.stock = 1\nrewards.daily = [{ items.phone = 1 }]").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.undo(json!({ "day": TODAY })).await.ok();
    let won = json!({ "reward": { "items": { "phone": 1 } } });
    daybit.user("7").check_in().await.has(won);
    user.check_in()
        .await
        .has(json!({ "reward": { "sold_out": ["phone"] } }));
    daybit
        .get("/v1/items/phone")
        .await
        .has(json!({ "given": 1 }));
}

#[tokio::test]
async fn an_export_keeps_the_stock_that_undos_returned() {
    let config = "items.phone.stock = 5\nrewards.daily = [{ items.phone = 1 }]";
    let daybit = Daybit::start(config).await;
    daybit.check_in_many(3).await;
    daybit.user("0").undo(json!({ "day": TODAY })).await.ok();
    daybit.user("1").undo(json!({ "day": TODAY })).await.ok();
    daybit.user("1").erase().await.is(204);
    let export = daybit.cli(&["export"]).await;

    let other = Daybit::start("").await;
    other
        .cli(&["import", other.file("all.jsonl", export)])
        .await;
    other
        .get("/v1/items/phone")
        .await
        .has(json!({ "given": 1, "left": 4 }));
}
