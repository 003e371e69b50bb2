//! An undo takes points from, and returns them to, the months that they belonged to.

use super::books_on;
use crate::harness::*;

const CONFIG: &str = "points_expire = { after_months = 1 }
                      items.pin = {}
                      shop.pin = { price = 15, gives.items.pin = 1 }";

#[tokio::test]
async fn a_refund_goes_back_to_each_month_and_is_lost_where_that_has_ended() {
    let daybit = Daybit::start(CONFIG).await;
    let user = daybit.user("42");
    user.daily("2026-08-07 2026-09-01").await;
    user.buy("a", json!({ "offer": "pin" })).await.ok();
    let spent = json!({ "points_by_month": { "2026-08": -10, "2026-09": -5 } });
    user.ledger_has(json!([{}, { "points_by_month": ABSENT }, spent]))
        .await;
    let refunded = user.undo(json!({ "key": "a" })).await;
    refunded.has(json!({ "points": 20, "expiring": { "points": 10, "on": "2026-09-30" } }));

    user.buy("b", json!({ "offer": "pin" })).await.ok();
    daybit.noon("2026-10-01").await;
    let left = json!({ "points": 10, "expiring": { "points": 10, "on": "2026-10-31" } });
    user.undo(json!({ "key": "b" })).await.has(left.clone());
    user.state().await.has(left);
    books_on(&daybit, "2026-10-01")
        .await
        .has(json!({ "outstanding": { "points": 10 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_days_points_leave_their_own_month_and_come_again_to_it() {
    let daybit = Daybit::start(&format!("late_minutes = 10080\n{CONFIG}")).await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-08-31 2026-09-02").await;
    let expiring = |on| json!({ "expiring": { "points": 10, "on": on } });
    user.undo(json!({ "day": "2026-09-02" }))
        .await
        .has(expiring("2026-09-30"));
    user.check_in().await.is(201);

    user.undo(json!({ "day": "2026-08-31" }))
        .await
        .has(expiring("2026-10-31"));
    let again = user
        .check_in_with(json!({ "at": "2026-08-31T12:00:00Z" }))
        .await;
    again.has(json!({ "state": expiring("2026-09-30") }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_refund_from_before_expiry_counts_from_when_that_was_turned_on() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 15 })).await.ok();
    user.adjust_once("a", json!({ "points": -15 })).await.ok();
    daybit.noon("2026-10-05").await;
    let catalog = json!({ "points_expire": { "after_months": 1 } });
    daybit.send("PUT /v1/catalog", catalog).await.ok();
    daybit.noon("2026-11-05").await;
    let refunded = user.undo(json!({ "key": "a" })).await;
    refunded.has(json!({ "expiring": { "points": 15, "on": "2026-11-30" } }));
}

#[tokio::test]
async fn a_price_from_the_same_month_does_not_hide_which_month_a_prize_belongs_to() {
    for cost in [10, 30] {
        let config = format!("rewards.daily_by = 'month'\nmake_up.cost = {cost}\n{CONFIG}");
        let daybit = Daybit::start(&config).await;
        let user = daybit.user("42").in_utc().await;
        user.adjust(json!({ "points": 30 })).await.ok();
        user.daily("2026-08-31").await;
        daybit.noon("2026-09-02").await;
        for _ in 0..3 {
            user.undo(json!({ "day": "2026-08-31" })).await.ok();
            let expiring = json!({ "points": 40 - cost, "on": "2026-09-30" });
            user.make_up("2026-08-31")
                .await
                .has(json!({ "state": { "expiring": expiring } }));
        }
    }
}
