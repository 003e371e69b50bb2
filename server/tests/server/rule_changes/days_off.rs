//! Days off for everyone: a holiday ahead, and an outage that is forgiven.

use daybit_shared::ClientSnapshot;

use crate::harness::*;

/// Nobody could check in on 5 August. `frozen` had a freeze for it, and `broken` had none.
async fn after_an_outage(daybit: &Daybit) {
    daybit.noon("2026-07-31").await;
    let frozen = daybit.user("frozen").in_utc().await;
    let broken = daybit.user("broken").in_utc().await;
    frozen.adjust(json!({ "freezes": 1 })).await.ok();
    for day in days("2026-07-31..2026-08-04 2026-08-06..2026-08-07") {
        frozen.daily(&day).await;
        broken.daily(&day).await;
    }
}

#[tokio::test]
async fn reads_are_right_at_once_and_the_boards_and_the_ledger_follow() {
    let daybit = Daybit::start("").await;
    after_an_outage(&daybit).await;

    daybit.days_off("2026-08-05", "2026-08-05").await.is(201);
    daybit.days_off("2026-08-05", "2026-08-05").await.is(200);
    for (user, freezes) in [("frozen", 1), ("broken", 0)] {
        daybit.user(user).state().await.has(json!({
            "streak": { "current": 7 }, "freezes": freezes, "points": 120,
            "month": { "excused": [5], "frozen": [] },
        }));
    }

    daybit.scan_done().await;
    daybit
        .get("/v1/leaderboard?by=current")
        .await
        .has(json!({ "entries": [{ "value": 7 }, { "value": 7 }] }));
    let mut events = daybit.filtered_events("type=day.excused").await;
    events.sort_by_key(|event| event["user"].to_string());
    let wanted = json!([
        { "user": "broken", "points": 50, "freezes": 0, "reason": "an outage" },
        { "user": "frozen", "points": 0, "freezes": 1 },
    ]);
    assert!(holds(&json!(events), &wanted), "{events:?}");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn another_server_forgives_too_and_nothing_is_paid_twice() {
    let (first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    after_an_outage(&first).await;

    first.days_off("2026-08-05", "2026-08-05").await.is(201);
    until("the other server knows", async || {
        second.user("broken").state().await.ok()["streak"]["current"] == 7
    })
    .await;
    second
        .user("broken")
        .adjust(json!({ "cards": 1 }))
        .await
        .ok();

    first.scan_done().await;
    assert_eq!(sum_of_points(&first.user("broken").ledger().await), 120);
}

#[tokio::test]
async fn an_outage_reaches_an_archived_month() {
    let daybit = Daybit::start("make_up.window_days = 0\narchive.keep_months = 2").await;
    daybit.noon("2026-07-29").await;
    let user = daybit.user("42").in_utc().await;
    user.daily("2026-07-29 2026-07-31..2026-08-07").await;
    // By the time that the day is forgiven, a pass on a later clock has taken its month.
    daybit.noon("2026-09-10").await;
    let report = daybit.cli(&["archive"]).await;
    assert!(report.starts_with("archived 1 months"), "{report}");
    daybit.noon("2026-08-07").await;

    daybit.days_off("2026-07-30", "2026-07-30").await.is(201);
    user.state()
        .await
        .has(json!({ "streak": { "current": 9 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn only_days_off_that_have_begun_nowhere_can_be_deleted() {
    let daybit = Daybit::start("").await;
    let delete = async |day: &str| {
        let id = &daybit.days_off(day, day).await.ok()["id"];
        daybit
            .send(&format!("DELETE /v1/days-off/{id}"), json!({}))
            .await
    };

    delete("2026-08-09").await.is(204);
    // It is tomorrow already in Kiribati.
    delete("2026-08-08").await.is(409);
    daybit
        .get("/v1/days-off")
        .await
        .has(json!({ "days_off": [{ "from": "2026-08-08" }] }));
    daybit
        .days_off("2026-07-09", "2026-07-09")
        .await
        .refused(400, "invalid_request")
        .says("28 days");
}

/// Restores 2,000 declarations, of one day each from `first` on.
async fn declare_as_many_as_allowed(daybit: &Api, first: &str) {
    let first: chrono::NaiveDate = first.parse().unwrap();
    let declare = |(number, day)| {
        json!({
            "subject": format!("days-off/{number}"), "version": 1, "at": NOW, "by": "api",
            "keys": { "from": day, "to": day, "reason": "a national holiday" },
        })
    };
    let rules = Vec::from_iter((1..=2000).zip(first.iter_days()).map(declare));
    daybit
        .send("POST /v1/restore/rules", json!({ "rules": rules }))
        .await
        .is(204);
}

#[tokio::test]
async fn days_off_that_are_long_over_leave_room_for_new_ones() {
    let daybit = Daybit::start("").await;
    declare_as_many_as_allowed(&daybit, "2026-08-08").await;
    daybit
        .days_off("2036-01-01", "2036-01-01")
        .await
        .refused(400, "invalid_request")
        .says("the limit");

    daybit.noon("2026-09-06").await;
    daybit.days_off("2036-01-01", "2036-01-01").await.is(201);
}

#[tokio::test]
async fn days_off_far_ahead_come_only_with_their_month() {
    let daybit = Daybit::start("").await;
    declare_as_many_as_allowed(&daybit, "2026-08-08").await;
    let token = daybit.user("42").token().await;
    let get = async |path: &str| {
        Reply::to(daybit.request(&format!("GET {path}")).bearer_auth(&token))
            .await
            .is(200)
    };

    let state = get("/v1/me").await;
    assert!(state.text.len() < 6000, "{} bytes", state.text.len());

    let far = get("/v1/me?month=2030-02").await.json;
    let snapshot = ClientSnapshot::decode(far["basis"].as_str().unwrap()).unwrap();
    let (_, marks) = snapshot.archived.unwrap();
    assert_eq!(marks.excuses.off.count(), 28);
    get("/calendar/2030-02").await.says("a national holiday");
}

#[tokio::test]
async fn the_scan_ends_though_users_keep_joining() {
    let daybit = Daybit::start("").await;
    after_an_outage(&daybit).await;
    let keep_joining = async {
        for number in 0.. {
            daybit
                .user(&format!("new-{number:09}"))
                .check_in()
                .await
                .is(201);
        }
    };

    daybit.days_off("2026-08-05", "2026-08-05").await.is(201);

    tokio::select! {
        () = keep_joining => unreachable!(),
        () = daybit.scan_done() => {}
    }
    assert_eq!(
        daybit.user("broken").ledger().await.pop().unwrap()["type"],
        "day.excused"
    );
}
