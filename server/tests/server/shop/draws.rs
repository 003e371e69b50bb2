//! Lucky draws.

use std::collections::BTreeSet;

use serde_json::Value;

use super::with_points;
use crate::harness::*;

const WHEEL: &str = "
guests = true
items.phone = { stock = 1 }
draws.wheel.prizes = [
  { weight = 3, gives = 4 },
  { weight = 1, gives = 0 },
  { weight = 4, gives.items.phone = 1 },
]
shop.spin = { price = 5, gives.draw = 'wheel' }
rewards.daily = [{ points = 10, draw = 'wheel' }]
";

fn chances(of_rows: [f64; 3]) -> Value {
    json!({ "prizes": of_rows.map(|chance| json!({ "chance": chance })) })
}

#[tokio::test]
async fn rows_come_by_their_weights_and_a_limited_one_only_while_it_lasts() {
    let daybit = Daybit::start(WHEEL).await;
    let odds = async |user| daybit.user(user).get("/draws/wheel").await;
    odds("42").await.has(chances([0.375, 0.125, 0.5]));
    odds("guest-1").await.has(chances([0.75, 0.25, 0.0]));

    daybit.check_in_many(801).await;
    let mut times = [0; 3];
    for event in daybit.filtered_events("type=day.checked").await {
        times[event["parts"][1]["row"].as_u64().unwrap() as usize] += 1;
    }
    // These bounds are over six standard deviations away.
    assert!((520..680).contains(&times[0]) && times[2] == 1, "{times:?}");
    odds("42").await.has(chances([0.75, 0.25, 0.0]));
    let causes = json!([
        { "cause": "daily", "issued": { "points": 8010 } },
        { "cause": "draws", "source": "wheel", "issued": { "points": times[0] * 4 } },
    ]);
    daybit
        .get("/v1/stats/points?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "days": [{ "causes": causes }] }));
    let unknown = daybit.user("42").get("/draws/other").await;
    unknown.refused(404, "not_found");
}

#[tokio::test]
async fn each_purchase_rolls_anew_and_a_repeat_does_not() {
    let daybit = Daybit::start(WHEEL).await;
    let user = with_points(&daybit, "42", 1000).await;
    let mut rows = BTreeSet::new();
    let mut points = 1000;
    for key in 0..80 {
        let spin = async || {
            user.buy(&key.to_string(), json!({ "offer": "spin" }))
                .await
                .ok()
        };
        let first = spin().await;
        let reward = &first["reward"];
        points += reward["points"].as_i64().unwrap() - 5;
        assert_eq!(first["points"], points);
        assert_eq!(spin().await["reward"], *reward);
        assert!(holds(
            &reward["parts"],
            &json!([{ "rule": "shop", "draw": "wheel" }])
        ));
        rows.insert(reward["parts"][0]["row"].as_u64().unwrap());
    }
    assert_eq!(rows, BTreeSet::from([0, 1, 2]));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn drawn_points_are_not_boosted() {
    let daybit = Daybit::start(
        "draws.wheel.prizes = [{ weight = 1, gives = 7 }]
         rewards.daily = [{ points = 10, draw = 'wheel' }]
         boosts = [{ from = 2026-08-01, to = 2026-08-31, percent = 200 }]",
    )
    .await;
    let parts = json!([
        { "rule": "daily", "points": 10, "draw": ABSENT },
        { "rule": "daily", "points": 7, "draw": "wheel", "row": 0 },
        { "rule": "boosts", "points": 10 },
    ]);
    let user = daybit.user("42");
    let reward = json!({ "points": 27, "parts": parts });
    user.check_in().await.has(json!({ "reward": reward }));
    user.ledger_has(json!([{ "parts": parts }])).await;
}

#[tokio::test]
async fn a_dry_run_does_not_give_the_result_away() {
    let config =
        "draws.wheel.prizes = [{ weight = 1, gives = 7 }]\nrewards.totals.1.draw = 'wheel'";
    let daybit = Daybit::start(config).await;
    let user = daybit.user("42");
    let dry_run = json!({ "day": "2026-08-06", "dry_run": true });
    let hidden = json!({ "points": 0, "parts": [{ "draw": "wheel", "row": ABSENT }] });
    let preview = user.send("POST", "/make-ups", dry_run).await;
    preview.has(json!({ "reward": hidden }));
    let real = user.make_up("2026-08-06").await;
    real.has(json!({ "reward": { "points": 7 } }));
}

#[tokio::test]
async fn a_full_month_draws_for_both_of_its_prizes_and_a_make_up_skips_the_days_draw() {
    let daybit = Daybit::start(
        "draws.small.prizes = [{ weight = 1, gives = 1 }]
         draws.large.prizes = [{ weight = 1, gives = 100 }]
         [rewards]
         daily = [{ draw = 'small' }]
         milestones = {}
         monthly = { 31.draw = 'small', full.draw = 'large' }",
    )
    .await;
    let user = daybit.user("42");
    user.import("2026-07-01..2026-07-30").await.ok();
    let parts = json!([{ "draw": "small" }, { "draw": "large" }]);
    let made_up = user.make_up("2026-07-31").await;
    made_up.has(json!({ "reward": { "points": 101, "parts": parts } }));

    let other = daybit.user("other");
    other.make_up("2026-08-06").await.ok();
    let strip = other.check_in().await.ok()["state"]["upcoming"]["strip"].take();
    assert_eq!([&strip[0]["paid"], &strip[1]["paid"]], [false, true]);
}

#[tokio::test]
async fn a_draw_of_a_track_that_is_not_announced_is_hidden_from_users() {
    let daybit = Daybit::start(
        "items.phone = {}
         draws.launch.prizes = [{ weight = 1, gives.items.phone = 1 }]
         tracks.launch = { starts = 2026-09-01, rewards.daily = [{ draw = 'launch' }] }",
    )
    .await;
    let token = daybit.user("42").token().await;
    let as_user = async |route| Reply::to(daybit.request(route).bearer_auth(&token)).await;
    as_user("GET /v1/me/draws/launch")
        .await
        .refused(404, "not_found");
    let catalog = as_user("GET /v1/catalog").await.is(200).text;
    assert!(
        !catalog.contains("launch") && !catalog.contains("phone"),
        "{catalog}"
    );
    daybit.noon("2026-09-01").await;
    as_user("GET /v1/me/draws/launch").await.is(200);
}

#[tokio::test]
async fn a_catalog_that_cannot_work_is_refused() {
    let daybit = Daybit::start("").await;
    let row = |gives| json!({ "weight": 1, "gives": gives });
    let phone = row(json!({ "items": { "phone": 1 } }));
    for (rows, price, words) in [
        (vec![phone.clone()], 5, "every row can run out"),
        (
            vec![row(json!({ "draw": "wheel" }))],
            5,
            "a row cannot have a draw",
        ),
        (
            vec![row(json!({ "items": { "cap": 1 } }))],
            5,
            "needs [items.cap]",
        ),
        (vec![row(json!(1)); 101], 5, "from 1 to 100"),
        (
            vec![row(json!(2)), row(json!(8)), phone],
            5,
            "pays back 5.0 points",
        ),
    ] {
        let catalog = json!({
            "items": { "phone": { "stock": 1 } },
            "draws": { "wheel": { "prizes": rows } },
            "shop": { "spin": { "price": price, "gives": { "draw": "wheel" } } },
        });
        let refused = daybit.send("PUT /v1/catalog", catalog).await;
        refused.refused(400, "invalid_request").says(words);
    }
    let track = json!({ "rewards": { "daily": [{ "draw": "wheel" }] } });
    let refused = daybit.send("PUT /v1/tracks/gym", track).await;
    refused.says("needs [draws.wheel]");
}

#[tokio::test]
async fn a_correction_that_pays_tells_of_its_draw_and_of_what_had_run_out() {
    let daybit = Daybit::start(
        "items.phone.stock = 1
         draws.wheel.prizes = [{ weight = 1, gives = 7 }]
         rewards.totals.1 = { draw = 'wheel', items.phone = 2 }",
    )
    .await;
    let user = daybit.user("42");
    let correction = json!({ "status": "checked", "pay": true, "reason": "a test" });
    user.send("PUT", "/days/2026-08-06", correction).await.ok();
    user.ledger_has(json!([{}, {
        "type": "balance.adjusted", "points": 7, "items": { "phone": 1 },
        "sold_out": ["phone"], "parts": [{ "draw": "wheel", "row": 0, "points": 7 }],
    }]))
    .await;
}
