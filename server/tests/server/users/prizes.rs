//! Prizes other than points, prizes for counts of days, and random amounts.

use std::collections::BTreeSet;

use crate::harness::*;

async fn with_rewards(rewards: &str) -> Daybit {
    Daybit::start(&format!(
        "items.coupon = {{}}\n[rewards]\nmilestones = {{}}\n{rewards}"
    ))
    .await
}

#[tokio::test]
async fn a_rung_can_give_items_cards_and_as_many_freezes_as_fit() {
    let daybit = with_rewards(
        "daily = [{ freezes = 1 }, { points = 3, freezes = 5, cards = 1, items.coupon = 2 }]",
    )
    .await;
    let user = daybit.user("42");
    let paid = json!({ "points": 3, "freezes": 1, "cards": 1, "items": { "coupon": 2 } });
    user.daily("2026-09-01..2026-09-02")
        .await
        .has(json!({ "reward": paid }))
        .has(json!({ "reward": { "parts": [paid] } }))
        .has(json!({ "state": { "freezes": 2, "items": { "coupon": 2 } } }));
    user.ledger_has(json!([{ "freezes": 1 }, paid])).await;
    user.ledger_has(json!([{}, { "parts": [paid] }])).await;
}

#[tokio::test]
async fn a_make_up_earns_the_prize_of_its_own_month() {
    let daybit = with_rewards("daily = [0]\nmonthly = { 2 = 40, full = 900 }").await;
    let user = daybit.user("42");
    user.daily("2026-09-03 2026-09-25").await.has(json!({
        "reward": { "parts": [{ "rule": "monthly", "days": 2, "points": 40 }] },
    }));
    user.daily("2026-11-01..2026-11-29 2026-12-02").await;
    user.make_up("2026-11-30").await.has(json!({
        "reward": { "parts": [{ "rule": "monthly", "days": 30, "points": 900 }] },
        "state": { "points": 980 },
    }));
}

#[tokio::test]
async fn a_count_that_a_correction_lowered_pays_nothing_until_it_passes_its_peak() {
    let rewards =
        "daily = [1, 2, 4]\ndaily_by = 'month'\nmonthly.2 = 50\ntotals = { 2 = 300, 3 = 700 }";
    let daybit = with_rewards(rewards).await;
    let user = daybit.user("42");
    user.daily("2026-09-01 2026-09-05")
        .await
        .has(json!({ "state": { "points": 353 } }));
    user.correct("2026-09-01", "missed").await.ok();

    // The peaks have to survive a backup too.
    let backup = daybit.file("backup.jsonl", daybit.cli(&["export"]).await);
    user.erase().await.is(204);
    daybit.cli(&["import", backup, "--include-erased"]).await;

    user.daily("2026-09-08")
        .await
        .has(json!({ "reward": { "points": 0 } }));
    user.make_up("2026-09-07")
        .await
        .has(json!({ "reward": { "points": 704 } }));
}

#[tokio::test]
async fn a_random_amount_is_in_its_range_and_cannot_be_foreseen_or_rolled_again() {
    let rewards = "daily = [{ points = { min = 100, max = 1000000 } }]\ndaily_by = 'total'";
    let mut daybit = with_rewards(rewards).await;
    let points = |reply: Reply| reply.ok()["reward"]["points"].as_i64().unwrap();
    let user = daybit.user("42");
    let dry_run = json!({ "day": "2026-08-06", "dry_run": true });
    assert_eq!(points(user.send("POST", "/make-ups", dry_run).await), 100);

    let first = points(user.check_in().await);
    let amounts = BTreeSet::from([
        first,
        points(user.make_up("2026-08-06").await),
        points(daybit.user("43").check_in().await),
        points(daybit.user("44").check_in().await),
    ]);
    // Two of them are the same once in 170,000 runs.
    assert!(amounts.len() >= 3, "{amounts:?}");
    assert!(
        amounts
            .iter()
            .all(|amount| (100..=1_000_000).contains(amount))
    );

    user.erase().await.is(204);
    daybit.restart(NOW).await;
    assert_eq!(points(user.check_in().await), first);
}

#[tokio::test]
async fn the_published_rules_spell_each_prize_in_full() {
    let daybit = with_rewards("daily = [5, { points = { min = 6, max = 9 }, cards = 1 }]").await;
    daybit.get("/v1/rules").await.has(json!({
        "zone": "UTC",
        "rewards": { "daily": [
            { "points": { "min": 5, "max": 5 } },
            { "points": { "min": 6, "max": 9 }, "cards": 1 },
        ] },
    }));
}

#[tokio::test]
async fn the_state_has_the_page_of_the_ladder_that_holds_today() {
    let rewards = "daily = [1, 2, 3, 4, 5, 6, 7, 8, 9, { items.coupon = 1 }]\ncycle = true\n\
                   every.10 = 70\nmonthly = { 8 = 80, 31 = 1, full = 300 }";
    let daybit = with_rewards(rewards).await;
    let user = daybit.user("42");
    let points = |points: u32| json!({ "points": { "min": points, "max": points } });
    user.daily("2026-09-01..2026-09-08").await;
    daybit.noon("2026-09-09").await;
    user.state().await.has(json!({ "upcoming": {
        "daily_by": "streak",
        "today": 9,
        "strip": [
            { "count": 8, "reached": true, "prize": points(8) },
            { "count": 9, "reached": false, "prize": points(9) },
            { "count": 10, "prize": { "items": { "coupon": 1 } }, "bonus": points(70) },
        ],
        "month_count": 8,
        "monthly": [
            { "days": 8, "reached": true, "prize": points(80) },
            { "days": 30, "reached": false, "prize": points(300) },
        ],
        "boost_percent": 100,
    } }));

    let state = user.daily("2026-09-09..2026-09-11").await.ok()["state"].take();
    let strip = state["upcoming"]["strip"].as_array().unwrap();
    assert_eq!(strip.len(), 7);
    assert_eq!(strip[0]["count"], 11);
    assert_eq!(strip[0]["prize"]["points"]["min"], 1);
}
