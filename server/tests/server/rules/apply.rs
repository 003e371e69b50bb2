//! `daybit rules export` and `daybit rules apply`.

use crate::harness::*;

const STAGING: &str = r#"
[items.pin]
title = { en = "Pin", zh = "徽章" }

[shop.pin]
price = 5
gives = { items = { pin = 1 } }

[tracks.empty]

[tracks.fair]
starts = 2026-08-01
boosts = [{ from = "2026-08-02", to = "2026-08-03", percent = 200 }]
rewards = { daily = [5, { points = { min = 1, max = 9 }, items = { pin = 1 } }], every = { 7 = 50 } }
"#;

const READS: [&str; 3] = ["/v1/rules", "/v1/rules?track=fair", "/v1/rules?track=empty"];

#[tokio::test]
async fn rules_move_from_staging_to_production_after_a_dry_run() {
    let staging = Daybit::start(STAGING).await;
    let with_null = json!({ "goal": null });
    staging
        .send("PUT /v1/tracks/empty", with_null)
        .await
        .is(200);
    let production = Daybit::start("rewards.daily = [1]\nitems.cup = {}\n[tracks.own]").await;
    let file = production.file("rules.toml", staging.cli(&["rules", "export"]).await);

    let preview = production.cli(&["rules", "apply", file, "--dry-run"]).await;
    for line in [
        "tracks/fair (new)",
        "  rewards.daily[0]: 1 -> (left out)",
        "  shop.pin.price: (left out) -> 5",
        "not in the file, and left alone: items.cup, tracks.own",
        "changed 4 (dry run: nothing was stored)",
    ] {
        assert!(
            preview.lines().any(|found| found == line),
            "{line}\n{preview}"
        );
    }
    production.get(READS[1]).await.is(404);

    production.cli(&["rules", "apply", file]).await;
    for path in READS {
        assert_eq!(
            production.get(path).await.ok(),
            staging.get(path).await.ok()
        );
    }
    production
        .get("/v1/catalog")
        .await
        .has(json!({ "items": { "pin": {}, "cup": {} } }));
    assert!(
        production
            .cli(&["rules", "apply", file])
            .await
            .ends_with("changed 0\n")
    );
}

#[tokio::test]
async fn a_dry_run_refuses_what_the_real_run_would_and_then_nothing_is_applied() {
    let daybit = Daybit::start("shop.pair = { price = 9, gives.freezes = 2 }").await;
    daybit.user("42").check_in().await.is(201);

    for (rules, named) in [
        ("freezes.max_held = 1", "shop.pair"),
        ("days_per_week = 3", "has days"),
    ] {
        let file = daybit.file("rules.toml", format!("{rules}\n[tracks.fair]"));
        for words in [
            &["rules", "apply", file, "--dry-run"][..],
            &["rules", "apply", file],
        ] {
            let refusal = daybit.cli_refusal(words).await;
            assert!(refusal.contains(named), "{refusal}");
        }
    }

    daybit.get("/v1/tracks/fair").await.is(404);
}
