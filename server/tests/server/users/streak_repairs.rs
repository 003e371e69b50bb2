//! Buying a lost streak back.

use crate::harness::*;

const REPAIR: &str = "streak_repair = { price = 30, within_days = 2, per_month = 1 }";

#[tokio::test]
async fn a_lost_streak_is_offered_until_its_deadline_and_bought_once() {
    let daybit = Daybit::start(&format!("self_check_in = false\n{REPAIR}")).await;
    let user = daybit.user("42");
    user.daily("2026-08-07..2026-08-11").await;
    daybit.noon("2026-08-12").await;
    user.state().await.has(json!({ "streak_repair": ABSENT }));
    user.repair("early", json!({}))
        .await
        .refused(409, "nothing_to_repair");

    daybit.noon("2026-08-14").await;
    let offer = json!({
        "days": ["2026-08-12", "2026-08-13"], "streak": 5, "price": 30, "until": "2026-08-14", "left": 1,
    });
    user.state()
        .await
        .has(json!({ "streak": { "current": 0 }, "streak_repair": offer }));
    user.repair("a", json!({ "price": 20 }))
        .await
        .refused(409, "price_changed");
    let repaired = json!({
        "points": 20, "streak": { "current": 5 }, "month": { "frozen": [12, 13] }, "streak_repair": ABSENT,
    });
    user.send_as_self("POST", "/streak-repairs", json!({ "price": 30 }))
        .await
        .has(repaired);

    daybit.noon("2026-08-15").await;
    user.state()
        .await
        .has(json!({ "streak_repair": { "left": 0 } }));
    user.repair("b", json!({}))
        .await
        .refused(409, "limit_reached");
    daybit.noon("2026-08-17").await;
    user.repair("c", json!({}))
        .await
        .refused(409, "nothing_to_repair");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn joined_runs_earn_their_prizes_and_an_undo_returns_everything() {
    let config = format!("{REPAIR}\nrewards = {{ daily = [10], milestones.4 = 100, every.4 = 7 }}");
    let daybit = Daybit::start(&config).await;
    let user = daybit.user("42");
    user.daily("2026-08-07..2026-08-09 2026-08-11").await;
    let repaired = json!({ "points": 117, "streak": { "current": 4 } });
    user.repair("a", json!({})).await.has(repaired.clone());
    user.repair("a", json!({})).await.has(repaired.clone());
    let event = json!({
        "type": "streak.repaired", "days": ["2026-08-10"], "status": "frozen", "cost": 30,
        "points": 77, "milestones": [4], "key": "a",
    });
    user.ledger_has(json!([{}, {}, {}, {}, event])).await;

    let lost = json!({ "points": 40, "streak": { "current": 1 }, "streak_repair": { "left": 1 } });
    user.undo(json!({ "key": "a" })).await.has(lost.clone());
    user.repair("a", json!({})).await.has(lost);
    user.repair("b", json!({})).await.has(repaired);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_repair_that_cannot_be_paid_changes_nothing_and_prizes_do_not_pay_for_it() {
    let daybit = Daybit::start(&format!("{REPAIR}\nrewards.milestones.2 = 100")).await;
    let user = daybit.user("42");
    user.daily("2026-08-07 2026-08-09").await;
    user.repair("a", json!({}))
        .await
        .refused(409, "not_enough_points");
    user.state()
        .await
        .has(json!({ "points": 20, "month": { "frozen": [] } }));
}

#[tokio::test]
async fn a_repair_leaves_rest_days_and_freezes_alone_and_reaches_across_months() {
    let config = "rest_days = ['sun']\nmake_up.window_days = 0
                  streak_repair = { price = 0, within_days = 30 }";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42").in_utc().await;
    user.adjust(json!({ "freezes": 1 })).await.ok();
    user.daily("2026-08-27").await;
    daybit.noon("2026-09-02").await;
    let days = ["2026-08-29", "2026-08-31", "2026-09-01"];
    user.state()
        .await
        .has(json!({ "streak_repair": { "days": days, "left": null } }));
    user.repair("a", json!({}))
        .await
        .has(json!({ "streak": { "current": 1 }, "freezes": 0 }));
    daybit.cli(&["verify"]).await;
}
