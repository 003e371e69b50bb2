//! Items in the wallet.

use crate::harness::*;

const CATALOG: &str = r#"
[items.coupon]
title = { en = "¥5 coupon", zh = "5元优惠券" }
icon = "🎟️"
[items.sticker]
title = "Sticker"
"#;

#[tokio::test]
async fn anyone_can_read_the_catalog_in_both_languages() {
    let daybit = Daybit::start(CATALOG).await;
    Reply::to(daybit.request("GET /v1/catalog"))
        .await
        .has(json!({ "items": {
            "coupon": { "title": { "en": "¥5 coupon", "zh": "5元优惠券" }, "icon": "🎟️" },
            "sticker": { "title": { "en": "Sticker", "zh": "Sticker" }, "icon": null },
        } }));
}

#[tokio::test]
async fn an_adjustment_changes_items_with_the_rest_or_changes_nothing() {
    let daybit = Daybit::start(CATALOG).await;
    let user = daybit.user("42");
    user.adjust(json!({ "items": { "coupon": 4, "sticker": 1 } }))
        .await
        .has(json!({ "items": { "coupon": 4, "sticker": 1 } }));
    user.adjust(json!({ "points": 7, "items": { "coupon": -5 } }))
        .await
        .refused(409, "not_enough_balance");
    user.adjust(json!({ "points": 7, "items": { "pony": 1 } }))
        .await
        .refused(400, "invalid_request")
        .says("pony");
    user.adjust(json!({ "items": { "coupon": 0 } }))
        .await
        .refused(400, "invalid_request");

    let taken = json!({ "items": { "coupon": -3, "sticker": -1 } });
    let state = user.adjust(taken.clone()).await.ok();
    assert_eq!(state["items"], json!({ "coupon": 1 }));
    assert_eq!(state["points"], 0);
    user.ledger_has(json!([{ "items": { "coupon": 4 } }, taken]))
        .await;
}

#[tokio::test]
async fn an_idempotency_key_is_for_one_set_of_items() {
    let daybit = Daybit::start(CATALOG).await;
    let user = daybit.user("42");
    for _ in 0..2 {
        user.adjust_once("order-1", json!({ "items": { "coupon": 1 } }))
            .await
            .has(json!({ "items": { "coupon": 1 } }));
    }
    user.adjust_once("order-1", json!({ "items": { "sticker": 1 } }))
        .await
        .refused(409, "idempotency_conflict");
}

#[tokio::test]
async fn an_item_that_left_the_catalog_is_kept_and_can_only_be_taken() {
    let daybit = Daybit::start(CATALOG).await;
    let user = daybit.user("42");
    user.adjust(json!({ "items": { "coupon": 2 } })).await.ok();

    daybit.send("PUT /v1/catalog", json!({})).await.ok();
    user.adjust(json!({ "items": { "coupon": 1 } }))
        .await
        .refused(400, "invalid_request");
    user.adjust(json!({ "items": { "coupon": -1 } }))
        .await
        .has(json!({ "items": { "coupon": 1 } }));
}

#[tokio::test]
async fn a_balance_over_its_limit_refuses_only_what_would_raise_it() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 10_u64.pow(15) })).await.ok();
    user.check_in().await.is(201);

    user.adjust(json!({ "points": 1 }))
        .await
        .refused(400, "invalid_request");
    user.adjust(json!({ "cards": 1 }))
        .await
        .has(json!({ "cards": 1 }));
    user.adjust(json!({ "points": -1 }))
        .await
        .has(json!({ "points": 10_u64.pow(15) + 9 }));
}
