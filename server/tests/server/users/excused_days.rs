//! Rest days and pauses, through the archive, a backup, a rebuild and a CSV.

use crate::harness::*;

const CONFIG: &str = "rest_days = ['sat', 'sun']\npause_days_per_year = 10";

/// User `42` has a run of five days, across a weekend, a pause and the archive's edge.
async fn with_a_run_across_excused_days() -> (Daybit, RedisServer) {
    let (daybit, redis) = Daybit::with_redis(CONFIG).await;
    daybit.noon("2026-04-30").await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-04-30 2026-05-01 2026-05-04").await;
    user.pause("2026-05-05", "2026-08-05").await.ok();
    user.daily("2026-08-06..2026-08-07").await;
    user.pause("2026-08-10", "2026-08-11").await.ok();
    daybit.cli(&["archive"]).await;
    (daybit, redis)
}

async fn assert_run_is_whole(daybit: &Daybit) {
    let user = daybit.user("42");
    user.state().await.has(json!({
        "streak": { "current": 5, "total": 5, "unit": "day" },
        "pauses": [{ "from": "2026-08-10", "to": "2026-08-11" }],
    }));
    for day in ["2026-05-02", "2026-06-17"] {
        user.get(&format!("/days/{day}"))
            .await
            .has(json!({ "status": "excused" }));
    }
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_backup_and_a_rebuild_keep_excused_days_and_pauses() {
    let (mut old, _redis) = with_a_run_across_excused_days().await;
    assert_run_is_whole(&old).await;

    let restored = Daybit::start(CONFIG).await;
    let backup = restored.file("backup.jsonl", old.cli(&["export"]).await);
    restored.cli(&["import", backup]).await;
    assert_run_is_whole(&restored).await;

    old.process.kill();
    let empty = RedisServer::start(&[]).await;
    let setup = old.sibling(CONFIG, &empty.url()).with("REBUILD_REDIS", "1");
    assert_run_is_whole(&setup.start().await).await;
}

#[tokio::test]
async fn a_streak_survives_a_move_by_csv_to_a_track_with_no_rest_days() {
    let (old, _redis) = with_a_run_across_excused_days().await;
    // The weekend has passed with no write.
    old.noon("2026-08-10").await;
    let csv = old.cli(&["export", "--format", "csv"]).await;
    assert!(csv.contains(r#""42","2026-08-09","excused""#), "{csv}");

    let new = Daybit::start("").await;
    new.noon("2026-08-10").await;
    new.cli(&["import", new.file("days.csv", csv)]).await;
    new.noon("2026-08-12").await;
    new.user("42")
        .state()
        .await
        .has(json!({ "streak": { "current": 5 } }));
}

#[tokio::test]
async fn five_years_away_leave_nothing_behind_in_redis() {
    let (daybit, redis) = Daybit::with_redis(CONFIG).await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-08-07 2031-08-07")
        .await
        .has(json!({ "state": { "streak": { "current": 1, "total": 2 } } }));

    let record_bytes: usize = redis.run(&["STRLEN", &redis.key("*:u:42")]);
    assert!(record_bytes < 150, "{record_bytes}");
    user.get("/days/2028-08-05")
        .await
        .has(json!({ "status": "excused" }));
}

#[tokio::test]
async fn only_a_users_own_pause_uses_their_days() {
    let daybit = Daybit::start(CONFIG).await;
    let user = daybit.user("42");
    let token = user.token().await;
    let pause = async |from: &str, to: &str| {
        let request = daybit.request("POST /v1/me/pauses").bearer_auth(&token);
        Reply::to(request.json(&json!({ "from": from, "to": to }))).await
    };

    pause("2026-08-07", "2026-08-17")
        .await
        .refused(409, "no_pause_days_left");
    pause("2026-08-07", "2026-08-12")
        .await
        .has(json!({ "pause_days_left": 4 }));
    user.pause("2026-09-01", "2026-09-30")
        .await
        .has(json!({ "pause_days_left": 4 }));
    daybit.noon("2026-08-09").await;
    user.send("DELETE", "/pauses/2026-08-07", json!({}))
        .await
        .has(json!({ "pause_days_left": 8 }));
}

#[tokio::test]
async fn new_rest_days_leave_the_days_that_had_ended_alone() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42").in_utc().await;
    user.check_in().await.is(201);
    daybit.noon("2026-08-09").await;
    let keys = json!({ "rest_days": ["sat", "sun"] });
    daybit.send("PUT /v1/tracks/default", keys).await.ok();

    daybit.noon("2026-08-10").await;
    for (day, status) in [("2026-08-08", "missed"), ("2026-08-09", "excused")] {
        user.get(&format!("/days/{day}"))
            .await
            .has(json!({ "status": status }));
    }
}
