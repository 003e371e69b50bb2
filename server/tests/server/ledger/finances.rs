//! What was issued and spent on each day.

use serde_json::Value;

use crate::harness::*;

const RULES: &str = "
zone = 'Asia/Shanghai'
make_up.cost = 10
items.coupon = {}
rewards = { daily = [10], daily_by = 'total', milestones = { 2 = { items.coupon = 1 } } }
shop.card = { price = 7, gives.cards = 1 }
archive.forget_after_months = 2
";
const FIGURES: &str = "/v1/stats/points?from=2026-08-07&to=2026-08-08";

/// The make-up costs what it earns, so its event's net points are 0.
async fn earn_and_spend(daybit: &Daybit) -> User {
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.make_up("2026-08-06").await.is(201);
    daybit.at("2026-08-07T16:00:00Z").await;
    user.buy("1", json!({ "offer": "card" })).await.ok();
    let redeemed = json!({ "points": 100, "items": { "coupon": -1 }, "source": "till" });
    user.adjust(redeemed).await.ok();
    user
}

async fn figures(daybit: &Daybit) -> Value {
    daybit.get(FIGURES).await.ok()
}

#[tokio::test]
async fn the_sums_are_gross_by_cause_and_by_the_day_in_the_default_zone() {
    let daybit = Daybit::start(RULES).await;
    earn_and_spend(&daybit).await;
    let coupon = json!({ "items": { "coupon": 1 } });
    daybit
        .get(FIGURES)
        .await
        .has(json!({ "complete": true, "days": [
        {
            "day": "2026-08-07",
            "issued": { "points": 20, "items": { "coupon": 1 } },
            "spent": { "points": 10 },
            "causes": [
                { "track": "default", "cause": "daily", "issued": { "points": 20 } },
                { "cause": "day.made_up", "spent": { "points": 10 } },
                { "cause": "milestones", "issued": coupon },
            ],
        },
        {
            "day": "2026-08-08",
            "causes": [
                {
                    "cause": "balance.adjusted", "source": "till",
                    "issued": { "points": 100 }, "spent": coupon,
                },
                { "cause": "offer.bought", "issued": { "cards": 1 }, "spent": { "points": 7 } },
            ],
        },
    ] }));
}

#[tokio::test]
async fn restoring_and_forgetting_count_no_event_twice() {
    let daybit = Daybit::start(RULES).await;
    let user = earn_and_spend(&daybit).await;
    let before = figures(&daybit).await;
    let backup = daybit.file("backup.jsonl", daybit.cli(&["export"]).await);

    // The write-off, and what puts it back, fall on a day after those that are compared.
    daybit.noon("2026-09-01").await;
    user.erase().await.is(204);
    assert_eq!(figures(&daybit).await["days"], before["days"]);
    daybit.cli(&["import", backup, "--include-erased"]).await;
    daybit.cli(&["verify"]).await;
    assert_eq!(user.ledger().await.len(), 4);
    assert_eq!(figures(&daybit).await, before);

    daybit.noon("2027-01-01").await;
    daybit.cli(&["archive"]).await;
    assert_eq!(user.ledger().await, Vec::<Value>::new());
    assert_eq!(figures(&daybit).await, before);
}

#[tokio::test]
async fn what_a_user_got_just_before_their_erasure_still_counts() {
    let daybit = Daybit::start("").await;
    // Most of them reach SQL in one round with their erasure.
    for id in 0..10 {
        let user = daybit.user(&id.to_string());
        user.adjust(json!({ "points": 500 })).await.ok();
        user.erase().await.is(204);
    }
    daybit
        .get("/v1/stats/points?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "days": [{ "issued": { "points": 5000 } }] }));
}

#[tokio::test]
async fn a_backup_brings_its_sums_to_a_new_installation() {
    let old = Daybit::start(RULES).await;
    earn_and_spend(&old).await;
    let new = Daybit::start(RULES).await;
    let backup = new.file("backup.jsonl", old.cli(&["export"]).await);
    for _ in 0..2 {
        new.cli(&["import", backup]).await;
        assert_eq!(figures(&new).await, figures(&old).await);
    }
}

#[tokio::test]
async fn a_range_that_is_backwards_or_too_long_is_refused() {
    let daybit = Daybit::start("").await;
    for range in [
        "from=2026-08-08&to=2026-08-07",
        "from=2020-01-01&to=2026-08-07",
    ] {
        daybit
            .get(&format!("/v1/stats/points?{range}"))
            .await
            .refused(400, "invalid_request");
    }
}
