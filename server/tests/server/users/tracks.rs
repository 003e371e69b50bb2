//! Several things to check in to, with one wallet.

use crate::harness::*;

const TRACKS: &str = "
[tracks.fair]
title = { en = 'Autumn fair', zh = '秋季集市' }
starts = 2026-09-10
ends = 2026-09-14
rewards = { daily = [100, 200, 300] }
make_up.per_month = 1
[tracks.gym]
";

#[tokio::test]
async fn a_campaign_has_its_own_days_and_allowance_and_pays_into_the_one_wallet() {
    let daybit = Daybit::start(TRACKS).await;
    let user = daybit.user("42");
    let fair = user.track("fair");
    user.daily("2026-09-09").await;
    fair.check_in().await.refused(409, "track_closed");

    fair.daily("2026-09-11..2026-09-12").await.has(json!({
        "reward": { "points": 200 },
        "state": { "track": "fair", "points": 310, "streak": { "current": 2 } },
    }));
    fair.make_up("2026-09-09")
        .await
        .refused(409, "outside_window");
    fair.make_up("2026-09-10")
        .await
        .has(json!({ "state": { "make_ups_left": 0 } }));
    user.state().await.has(json!({
        "track": "default", "points": 310, "make_ups_left": 3, "month": { "checked": [9] },
    }));

    daybit.noon("2026-09-15").await;
    fair.check_in().await.refused(409, "track_closed");
    fair.make_up("2026-09-20")
        .await
        .refused(409, "track_closed");
    fair.correct("2026-09-15", "checked").await.ok();
    user.track("winter")
        .state()
        .await
        .refused(404, "unknown_track");
    let in_fair = json!({ "track": "fair" });
    user.ledger_has(json!([{ "track": "default" }, in_fair, in_fair, in_fair, in_fair]))
        .await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn the_dates_go_by_each_users_own_calendar() {
    let daybit = Daybit::start(TRACKS).await;
    daybit.at("2026-09-09T15:00:00Z").await;
    let check_in = async |zone: &str| {
        let user = daybit.user(zone).track("fair");
        user.check_in_with(json!({ "zone": zone })).await
    };
    check_in("Asia/Tokyo").await.is(201);
    check_in("Europe/Rome").await.refused(409, "track_closed");
}

#[tokio::test]
async fn a_track_pays_nothing_that_it_does_not_name() {
    let daybit = Daybit::start(TRACKS).await;
    let gym = daybit.user("42").track("gym");
    gym.daily("2026-09-01..2026-09-07")
        .await
        .has(json!({ "state": { "points": 0, "streak": { "current": 7 } } }));
}

#[tokio::test]
async fn freezes_belong_to_a_track_and_none_is_spent_after_its_end() {
    let shop = "shop.ice = { price = 1, gives.freezes = 1, track = 'fair' }";
    let daybit = Daybit::start(&format!("{shop}\n{TRACKS}")).await;
    let user = daybit.user("42");
    let fair = user.track("fair");
    fair.daily("2026-09-12").await;
    user.buy("1", json!({ "offer": "ice" }))
        .await
        .has(json!({ "freezes": 0, "points": 99 }));
    fair.adjust_once("gift", json!({ "freezes": 3, "cards": 1 }))
        .await
        .has(json!({ "freezes": 4 }));
    user.adjust_once("gift", json!({ "freezes": 3, "cards": 1 }))
        .await
        .refused(409, "idempotency_conflict");

    daybit.noon("2026-09-30").await;
    fair.state()
        .await
        .has(json!({ "freezes": 2, "cards": 1, "month": { "frozen": [13, 14] } }));
    user.buy("2", json!({ "offer": "ice" }))
        .await
        .refused(409, "track_closed");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_zone_that_skips_a_day_saves_the_streak_in_every_track() {
    let daybit = Daybit::start(TRACKS).await;
    let user = daybit.user("42");
    user.settings(json!({ "zone": "Pacific/Honolulu" }))
        .await
        .ok();
    user.track("gym").daily("2026-09-01").await;
    daybit.at("2026-09-03T08:00:00Z").await;
    user.settings(json!({ "zone": "Asia/Tokyo" })).await.ok();
    user.track("gym").check_in().await.has(json!({
        "state": { "streak": { "current": 2 }, "month": { "checked": [1, 3], "frozen": [2] } },
    }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn one_read_gives_the_state_in_each_running_track() {
    let daybit = Daybit::start(TRACKS).await;
    let user = daybit.user("42");
    user.track("fair").daily("2026-09-14").await;
    user.get("/tracks").await.has(json!({
        "states": [
            { "track": "default", "checked_today": false },
            { "track": "fair", "checked_today": true },
            { "track": "gym", "checked_today": false },
        ],
        "tracks": [{}, { "title": { "zh": "秋季集市" }, "ends": "2026-09-14" }, {}],
    }));
    daybit.noon("2026-09-15").await;
    user.get("/tracks")
        .await
        .has(json!({ "states": [{ "track": "default" }, { "track": "gym" }] }));
}

#[tokio::test]
async fn batches_figures_and_boards_take_a_track() {
    let daybit = Daybit::start(TRACKS).await;
    let early = daybit.user("early");
    early.track("gym").daily("2026-08-06").await;
    daybit.at(NOW).await;
    daybit.user("other").check_in().await.is(201);
    let batch = json!({ "track": "gym", "check_ins": [{ "user": "early" }, { "user": "late" }] });
    daybit.send("POST /v1/check-ins", batch).await.ok();
    early.settings(json!({ "name": "Early" })).await.ok();

    let both = json!({ "users": ["early", "other"], "month": "2026-08", "track": "gym" });
    daybit
        .send("POST /v1/states", both.clone())
        .await
        .has(json!({
            "states": [{ "checked_today": true }, { "checked_today": false }],
        }));
    daybit
        .send("POST /v1/stats/group", both)
        .await
        .has(json!({ "any_days": [6, 7] }));
    let range = "from=2026-08-06&to=2026-08-07";
    daybit
        .get(&format!("/v1/stats/days?{range}&track=gym"))
        .await
        .has(json!({ "days": [{ "users": 1 }, { "users": 2 }] }));
    daybit
        .get(&format!("/v1/stats/active?{range}"))
        .await
        .has(json!({ "any": 1, "every": 0 }));

    let board = "/v1/leaderboard?track=gym";
    let entries =
        json!([{ "user": "early", "name": "Early", "value": 2 }, { "user": "late", "value": 1 }]);
    daybit.get(board).await.has(json!({ "entries": entries }));
    daybit
        .user("late")
        .track("gym")
        .get("/leaderboard?by=longest")
        .await
        .has(json!({
            "entries": [{ "name": "Early" }], "place": { "rank": 2, "value": 1 },
        }));

    early
        .settings(json!({ "hidden_from_boards": true }))
        .await
        .ok();
    daybit
        .get(board)
        .await
        .has(json!({ "entries": [{ "user": "late" }] }));
    daybit.noon("2026-08-09").await;
    daybit.get(board).await.has(json!({ "entries": [] }));
}

#[tokio::test]
async fn a_file_is_imported_into_a_track_and_exported_from_it() {
    let daybit = Daybit::start(TRACKS).await;
    let file = daybit.file("days.csv", "user,date\n42,2026-08-01\n");
    let refusal = daybit
        .cli_refusal(&["import", file, "--track", "winter"])
        .await;
    assert!(refusal.contains("unknown_track"), "{refusal}");
    daybit.cli(&["import", file, "--track", "gym"]).await;

    let csv = ["export", "--format", "csv"];
    assert!(!daybit.cli(&csv).await.contains("2026-08-01"));
    let of_gym = daybit
        .cli(&[csv.as_slice(), &["--track", "gym"]].concat())
        .await;
    assert!(of_gym.contains("2026-08-01"), "{of_gym}");
}

#[tokio::test]
async fn an_erasure_cannot_pass_for_that_of_one_track() {
    let daybit = Daybit::start(TRACKS).await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.track("gym")
        .erase()
        .await
        .refused(400, "invalid_request");
    user.state().await.has(json!({ "checked_today": true }));
}

#[tokio::test]
async fn one_tracks_random_prize_tells_nothing_of_anothers() {
    let rewards = "rewards.daily = [{ points = { min = 1, max = 2000000000 } }]";
    let daybit = Daybit::start(&format!("{rewards}\n[tracks.gym]\n{rewards}")).await;
    let user = daybit.user("42");
    let one = user.check_in().await.json["reward"]["points"].clone();
    let other = user.track("gym").check_in().await.json["reward"]["points"].clone();
    assert_ne!(one, other);
}

#[tokio::test]
async fn the_strip_shows_no_day_past_the_end() {
    let daybit = Daybit::start(TRACKS).await;
    let fair = daybit.user("42").track("fair");
    let strip = |counts: &[u32]| {
        let rungs = Vec::from_iter(counts.iter().map(|count| json!({ "count": count })));
        json!({ "upcoming": { "strip": rungs } })
    };
    fair.state().await.has(strip(&[1, 2, 3, 4, 5]));
    fair.daily("2026-09-12")
        .await
        .has(json!({ "state": strip(&[1, 2, 3]) }));
}
