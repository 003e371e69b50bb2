//! Tracks that end and leave Redis, and come back.

use crate::harness::*;

const FIGURES: &str = "/v1/stats/days?from=2026-03-02&to=2026-03-03&track=fair";

async fn set_end(daybit: &Daybit, ends: &str) {
    let keys = json!({ "ends": ends, "rewards": { "totals": { "2": 50 } } });
    daybit.send("PUT /v1/tracks/fair", keys).await.ok();
}

/// User `42` was in a campaign, which has ended and been archived.
async fn after_the_campaign(config: &str) -> (Daybit, RedisServer) {
    let (daybit, redis) = Daybit::with_redis(config).await;
    daybit.noon("2026-03-01").await;
    set_end(&daybit, "2026-03-04").await;
    let fair = daybit.user("42").track("fair");
    fair.adjust(json!({ "freezes": 3 })).await.ok();
    fair.daily("2026-03-02..2026-03-03").await;
    daybit.at(NOW).await;
    daybit
        .user("42")
        .settings(json!({ "name": "Owl" }))
        .await
        .ok();
    daybit.cli(&["archive"]).await;
    assert!(!holds_fair(&redis));
    (daybit, redis)
}

fn holds_fair(redis: &RedisServer) -> bool {
    let record: Vec<u8> = redis.run(&["GET", &redis.key("*:u:42")]);
    let is_in_record = record.windows(4).any(|bytes| bytes == b"fair");
    is_in_record || !redis.keys("*:t:fair:*").is_empty()
}

async fn assert_campaign_is_whole(daybit: &Daybit) {
    daybit
        .user("42")
        .track("fair")
        .get("?month=2026-03")
        .await
        .has(json!({
            "points": 50, "freezes": 2, "streak": { "longest": 2, "total": 2 },
            "month": { "checked": [2, 3], "frozen": [4] },
        }));
    daybit
        .get(FIGURES)
        .await
        .has(json!({ "days": [{ "users": 1 }, { "users": 1 }] }));
    daybit.cli(&["verify"]).await;
    daybit
        .get("/v1/leaderboard?by=longest&track=fair")
        .await
        .has(json!({ "entries": [{ "value": 2 }] }));
}

#[tokio::test]
async fn an_ended_track_leaves_redis_and_reads_the_same() {
    let (daybit, _redis) = after_the_campaign("").await;
    assert_campaign_is_whole(&daybit).await;
}

#[tokio::test]
async fn a_correction_reaches_it() {
    let (daybit, _redis) = after_the_campaign("").await;
    let fair = daybit.user("42").track("fair");
    fair.correct("2026-03-01", "checked")
        .await
        .has(json!({ "streak": { "longest": 3 } }));
    fair.get("?month=2026-03")
        .await
        .has(json!({ "month": { "checked": [1, 2, 3] } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_track_that_runs_again_goes_on_from_where_it_was() {
    let (daybit, _redis) = after_the_campaign("").await;
    set_end(&daybit, "2026-12-31").await;
    let fair = daybit.user("42").track("fair");
    fair.daily("2026-08-08..2026-08-09").await.has(json!({
        "state": { "points": 50, "freezes": 2, "streak": { "current": 2, "total": 4 } },
    }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_backup_brings_the_track_and_its_rules_to_a_new_installation() {
    let (old, _redis) = after_the_campaign("").await;
    let new = Daybit::start("").await;
    let backup = new.file("backup.jsonl", old.cli(&["export"]).await);
    new.cli(&["import", backup]).await;
    assert_campaign_is_whole(&new).await;
    new.cli(&["archive"]).await;
    assert!(new.cli(&["import", backup]).await.contains("existing 1"));
}

#[tokio::test]
async fn a_new_redis_gets_ended_and_running_tracks() {
    let config = "[tracks.gym]";
    let (mut old, _redis) = after_the_campaign(config).await;
    old.user("42").track("gym").check_in().await.is(201);
    old.process.kill();

    let redis = RedisServer::start(&[]).await;
    let new = old.sibling(config, &redis.url()).start().await;
    new.user("42").track("gym").check_in().await.is(200);
    assert_campaign_is_whole(&new).await;
}

#[tokio::test]
async fn the_retention_limit_reaches_an_ended_track() {
    let (daybit, redis) = after_the_campaign("archive.forget_after_months = 6").await;
    daybit.noon("2026-12-01").await;
    daybit.cli(&["archive"]).await;

    let fair = daybit.user("42").track("fair");
    fair.get("/days/2026-03-02")
        .await
        .refused(409, "day_forgotten");
    fair.state().await.has(json!({ "streak": { "total": 2 } }));
    assert_eq!(redis.keys("*:t:fair:*"), [""; 0]);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_erasure_leaves_nothing_of_an_ended_track() {
    let (daybit, _redis) = after_the_campaign("").await;
    daybit.user("42").erase().await.is(204);
    daybit
        .get(FIGURES)
        .await
        .has(json!({ "days": [{ "users": 0 }, { "users": 0 }] }));
    assert_eq!(daybit.database().count("standings").await, 0);
}

#[tokio::test]
async fn verify_names_a_tracks_wrong_headcount_and_the_repair_corrects_it() {
    let (daybit, redis) = after_the_campaign("").await;
    daybit.get(FIGURES).await.is(200);
    // Somebody else's bit in place of theirs, which leaves the count right.
    redis.run::<()>(&["SET", &redis.key("*:d:2026-03-02:fair"), "\u{1}"]);
    let report = daybit.cli_refusal(&["verify"]).await;
    assert!(
        report.contains("in the track `fair`, the headcount"),
        "{report}"
    );
    daybit.cli(&["verify", "--repair"]).await;
    assert_campaign_is_whole(&daybit).await;
}

#[tokio::test]
async fn each_track_comes_back_from_a_wrong_clock() {
    let daybit = Daybit::start("[tracks.gym]\n[tracks.new]").await;
    let user = daybit.user("42");
    user.track("gym").check_in().await.is(201);
    user.track("gym").daily("2027-08-07").await;
    user.check_in().await.is(201);

    daybit.noon("2026-08-08").await;
    let on_the_right_day = |current: u32| json!({ "day": "2026-08-08", "state": { "streak": { "current": current } } });
    user.track("new").check_in().await.has(on_the_right_day(1));
    user.track("gym").check_in().await.has(on_the_right_day(2));
    daybit.cli(&["verify", "--repair"]).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_wide_make_up_window_keeps_only_its_own_tracks_days_in_redis() {
    let (daybit, redis) = Daybit::with_redis("tracks.gym.make_up.window_days = 365").await;
    let user = daybit.user("42");
    let gym = user.track("gym");
    for track in [&user, &gym] {
        track.import("2026-02-01").await.ok();
    }

    daybit.cli(&["archive"]).await;

    assert!(redis.key("*:m:2026-02:*").contains(":t:gym:"));
    gym.make_up("2026-02-02").await.is(201);
    daybit.noon("2027-06-01").await;
    daybit.cli(&["archive"]).await;
    assert_eq!(redis.keys("*:m:*"), [""; 0]);
}
