//! Taking an import back.

use crate::harness::*;

/// Imports for user 7 under this id. `lists` has the spans of `days`, `frozen` or `excused`.
async fn import(daybit: &Daybit, id: &str, lists: &[(&str, &str)]) {
    let mut user = json!({ "user": "7", "zone": "UTC", "days": [] });
    for (list, spans) in lists {
        user[list] = json!(days(spans));
    }
    let import = json!({ "id": id, "users": [user] });
    daybit
        .send("POST /v1/import", import)
        .await
        .has(json!({ "id": id, "rejected": [] }));
}

async fn undo(daybit: &Daybit, id: &str) -> String {
    let report = daybit.cli(&["import", "--undo", id]).await;
    daybit.cli(&["verify"]).await;
    report
}

#[tokio::test]
async fn the_command_prints_an_id_that_removes_only_the_days_that_it_added() {
    let daybit = Daybit::start("").await;
    daybit.user("0").daily("2026-08-06").await;
    daybit.noon("2026-08-07").await;
    // More users than one page of the undo has.
    let rows = (0..1100).map(|user| format!("{user},2026-08-05\n{user},2026-08-06\n"));
    let file = daybit.file(
        "days.csv",
        format!("user,date\n{}", String::from_iter(rows)),
    );
    let output = daybit.try_cli(&["import", file, "--zone", "UTC"]).await;
    let id = output.stderr.split("--undo ").nth(1).unwrap().trim();

    let dry_run = daybit.cli(&["import", "--undo", id, "--dry-run"]).await;
    assert!(
        dry_run.starts_with("removed 2199, already changed 0 (dry run"),
        "{dry_run}"
    );
    assert_eq!(undo(&daybit, id).await, "removed 2199, already changed 0\n");
    assert_eq!(undo(&daybit, id).await, "removed 0, already changed 2199\n");

    let own_day = json!({ "points": 10, "month": { "checked": [6] } });
    daybit.user("0").state().await.has(own_day);
    let undone = json!({ "type": "import.undone", "import": id, "status": "missed", "days": ["2026-08-05"] });
    assert!(holds(
        daybit.user("0").ledger().await.last().unwrap(),
        &undone
    ));
    let counts = daybit
        .get("/v1/stats/active?from=2026-08-05&to=2026-08-06")
        .await;
    counts.has(json!({ "any": 1 }));

    let refusal = daybit.cli_refusal(&["import", "--undo", "imp_0"]).await;
    assert!(refusal.contains("no import with that id"), "{refusal}");
}

#[tokio::test]
async fn a_day_that_something_else_has_set_since_stays() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("7");
    import(
        &daybit,
        "wrong",
        &[("days", "2026-08-01..2026-08-03"), ("frozen", "2026-08-04")],
    )
    .await;
    user.correct("2026-08-01", "missed").await.is(200);
    user.correct("2026-08-01", "checked").await.is(200);
    user.correct("2026-08-04", "checked").await.is(200);
    assert_eq!(
        undo(&daybit, "wrong").await,
        "removed 2, already changed 2\n"
    );

    import(&daybit, "right", &[("days", "2026-08-02")]).await;
    assert_eq!(
        undo(&daybit, "wrong").await,
        "removed 0, already changed 4\n"
    );
    user.state()
        .await
        .has(json!({ "month": { "checked": [1, 2, 4] } }));
}

#[tokio::test]
async fn a_day_is_again_what_it_was_before() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("7").in_utc().await;
    user.adjust(json!({ "freezes": 1 })).await;
    user.daily("2026-08-07").await;
    user.daily("2026-08-09").await;
    import(
        &daybit,
        "first",
        &[("frozen", "2026-08-01"), ("excused", "2026-08-02")],
    )
    .await;
    let before = user
        .state()
        .await
        .has(json!({ "month": { "frozen": [1, 8] } }))
        .ok();

    let lists = [
        ("days", "2026-08-01..2026-08-03 2026-08-08"),
        ("frozen", "2026-08-04"),
        ("excused", "2026-08-05 2026-08-10..2026-08-12"),
    ];
    import(&daybit, "second", &lists).await;
    assert_eq!(
        undo(&daybit, "second").await,
        "removed 9, already changed 0\n"
    );

    let after = user.state().await.ok();
    for field in ["month", "streak", "pauses", "freezes", "upcoming"] {
        assert_eq!(after[field], before[field], "{field}");
    }
}

#[tokio::test]
async fn an_imported_pause_goes_with_the_days_that_it_has_excused() {
    let daybit = Daybit::start("").await;
    import(&daybit, "away", &[("excused", "2026-08-07..2026-08-12")]).await;
    daybit.noon("2026-08-09").await;

    assert_eq!(
        undo(&daybit, "away").await,
        "removed 6, already changed 0\n"
    );
    let state = daybit.user("7").state().await;
    state.has(json!({ "pauses": [], "month": { "excused": [] } }));
}

const PRIZES: &str = "[rewards]\n\
                      daily = [1]\n\
                      milestones = { 3 = 30 }\n\
                      every = { 3 = 500 }\n\
                      totals = { 3 = 7000 }";

#[tokio::test]
async fn the_prizes_that_it_used_up_can_be_earned_again() {
    let daybit = Daybit::start(PRIZES).await;
    import(&daybit, "wrong", &[("days", "2026-07-20..2026-08-07")]).await;
    undo(&daybit, "wrong").await;

    let third = daybit.user("7").daily("2026-08-07..2026-08-09").await;
    third.has(json!({ "state": { "points": 7533 } }));
}

#[tokio::test]
async fn a_prize_that_its_days_helped_to_earn_is_not_paid_twice() {
    let daybit = Daybit::start(PRIZES).await;
    let user = daybit.user("7");
    import(&daybit, "wrong", &[("days", "2026-08-05..2026-08-06")]).await;
    user.daily("2026-08-07")
        .await
        .has(json!({ "state": { "points": 7531 } }));
    undo(&daybit, "wrong").await;

    let third = user.daily("2026-08-08..2026-08-09").await;
    third.has(json!({ "state": { "points": 7533, "streak": { "current": 3 } } }));
    let second_lap = user.daily("2026-08-10..2026-08-12").await;
    second_lap.has(json!({ "reward": { "points": 501 } }));
}

#[tokio::test]
async fn a_step_of_a_ladder_that_its_days_helped_to_reach_is_not_paid_twice() {
    for daily_by in ["total", "month"] {
        let rules = format!(
            "[rewards]\nmilestones = {{}}\ndaily = [1, 2, 1000, 4]\ndaily_by = '{daily_by}'"
        );
        let daybit = Daybit::start(&rules).await;
        let user = daybit.user("7");
        import(&daybit, "wrong", &[("days", "2026-08-01..2026-08-02")]).await;
        user.daily("2026-08-07")
            .await
            .has(json!({ "reward": { "points": 1000 } }));
        undo(&daybit, "wrong").await;

        let fourth = user.daily("2026-08-08..2026-08-10").await;
        fourth.has(json!({ "state": { "points": 1004 } }));
    }
}

#[tokio::test]
async fn what_a_correction_has_paid_since_is_not_paid_twice() {
    let daybit = Daybit::start(PRIZES).await;
    let user = daybit.user("7");
    import(&daybit, "wrong", &[("days", "2026-07-01..2026-07-02")]).await;
    let paying = json!({ "status": "checked", "reason": "Sorry", "pay": true });
    user.send("PUT", "/days/2026-07-03", paying)
        .await
        .has(json!({ "points": 7530 }));
    undo(&daybit, "wrong").await;

    let points = user.daily("2026-08-07..2026-08-09").await.ok()["state"]["points"].clone();
    assert_eq!(points, json!(7533));
}

#[tokio::test]
async fn a_correction_that_paid_nothing_and_a_lap_of_another_streak_hold_no_prize_back() {
    let daybit =
        Daybit::start("[rewards]\ndaily = [1]\nmilestones = { 5 = 30 }\nevery = { 3 = 500 }").await;
    let user = daybit.user("7");
    import(&daybit, "wrong", &[("days", "2026-06-01..2026-06-06")]).await;
    user.correct("2026-01-01", "checked").await.is(200);
    user.daily("2026-08-07..2026-08-09").await;
    undo(&daybit, "wrong").await;

    let sixth = user.daily("2026-08-10..2026-08-12").await;
    sixth.has(json!({ "state": { "points": 1036 } }));
}

#[tokio::test]
async fn a_streak_survives_the_day_on_which_the_import_took_the_place_of_a_check_in() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("7").in_utc().await;
    user.daily("2026-08-07..2026-08-08").await;
    daybit.noon("2026-08-09").await;
    import(&daybit, "wrong", &[("days", "2026-08-09")]).await;
    user.check_in().await.is(200);
    user.daily("2026-08-10").await;
    undo(&daybit, "wrong").await;

    let spared = json!({ "streak": { "current": 3 }, "month": { "frozen": [9] } });
    user.state().await.has(spared);
}

#[tokio::test]
async fn a_day_that_it_both_checked_and_paused_goes_at_once() {
    let daybit = Daybit::start("").await;
    import(
        &daybit,
        "wrong",
        &[("days", "2026-08-07"), ("excused", "2026-08-07")],
    )
    .await;
    assert_eq!(
        undo(&daybit, "wrong").await,
        "removed 2, already changed 0\n"
    );
}

#[tokio::test]
async fn an_import_can_be_taken_back_after_an_export_and_a_restore() {
    let old = Daybit::start("").await;
    import(&old, "wrong", &[("days", "2026-08-01..2026-08-03")]).await;
    let new = Daybit::start("").await;
    let export = new.file("export.jsonl", old.cli(&["export"]).await);
    new.cli(&["import", export]).await;

    assert_eq!(undo(&new, "wrong").await, "removed 3, already changed 0\n");
}

#[tokio::test]
async fn an_erasure_after_an_undo_that_redis_missed_leaves_no_key() {
    let (daybit, mut redis) = Daybit::with_redis("").await;
    import(&daybit, "wrong", &[("days", "2026-08-01")]).await;
    let snapshot = redis.snapshot();
    redis.process.kill();

    daybit.cli(&["import", "--undo", "wrong"]).await;
    // So many changes lie between the two that Redis does not get them in one part.
    daybit.import_many(9000, "2026-08-01").await;
    daybit.user("7").erase().await.is(204);
    redis.restart_from(&snapshot).await;

    until("the month is gone", async || {
        redis.keys("*:m:2026-08:7").is_empty()
    })
    .await;
}
