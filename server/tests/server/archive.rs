use daybit_shared::Day;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use sqlx::Connection;

use crate::harness::*;

#[tokio::test]
async fn old_months_leave_redis_and_still_show() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.import("2025-03-26..2026-08-07")
        .await
        .has(json!({ "added": 500, "existing": 0 }));
    assert!(
        daybit
            .cli(&["archive"])
            .await
            .starts_with("archived 16 months of 1 users")
    );
    assert!(
        daybit
            .cli(&["archive"])
            .await
            .starts_with("archived 0 months")
    );
    assert_eq!(redis.keys("*:m:*").len(), 2);

    user.get("?month=2025-03")
        .await
        .has(json!({ "points": 0, "streak": { "current": 500 }, "month": { "count": 6 } }));
    user.get("/days/2025-04-04")
        .await
        .has(json!({ "status": "checked", "streak_length": 10 }));
    let page = daybit
        .request("GET /calendar/2025-03")
        .bearer_auth(user.token().await);
    Reply::to(page)
        .await
        .says(r#"data-day="2025-03-26" data-status="checked""#);

    user.correct("2026-05-31", "missed")
        .await
        .has(json!({ "streak": { "current": 68, "longest": 431 } }));
    assert_eq!(
        redis.keys("*:m:*").len(),
        4,
        "only the months from the correction on come back"
    );
    user.import("2025-03-25..2025-03-27")
        .await
        .has(json!({ "added": 1, "existing": 2 }));
    daybit.noon("2030-01-01").await;
    daybit.cli(&["archive"]).await;
    assert_eq!(redis.keys("*:m:*").len(), 0);
    user.state()
        .await
        .has(json!({ "streak": { "current": 0, "longest": 432, "total": 500 }, "last_checked": "2026-08-07" }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn it_runs_by_itself_on_the_real_clock_and_can_leave_a_ttl() {
    let redis = RedisServer::start(&[]).await;
    let setup = Setup::new("archive = { every_seconds = 1, expire_after_days = 3 }").await;
    let mut daybit = setup
        .with("REDIS_URL", &redis.url())
        .without("TEST_CLOCK")
        .spawn();
    daybit.wait().await;
    daybit
        .send(
            "PUT /v1/test-clock",
            json!({ "now": "2020-01-01T00:00:00Z" }),
        )
        .await
        .refused(404, "not_found");
    daybit.user("42").import("2020-01-01").await.ok();
    let key = redis.key("*:m:2020-01:42");
    until("the key has a TTL", async || {
        redis.run::<i64>(&["TTL", &key]) > 2 * 86_400
    })
    .await;
    daybit.user("42").import("2020-01-02").await.ok();
    daybit
        .user("42")
        .get("?month=2020-01")
        .await
        .has(json!({ "month": { "checked": [1, 2] } }));
    daybit.cli(&["verify"]).await;
    daybit.user("42").erase().await.is(204);
    assert_eq!(redis.keys("*:42").len(), 0);
}

#[tokio::test]
async fn a_month_that_a_make_up_can_reach_stays_and_an_archived_one_stays_out_of_reach() {
    let (daybit, redis) = Daybit::with_redis("make_up.window_days = 70").await;
    daybit.user("42").import("2026-04-01 2026-05-01").await.ok();
    daybit.cli(&["archive"]).await;
    assert!(redis.key("*:m:*").contains("2026-05"));
    let wider = daybit
        .sibling("make_up.window_days = 200", &redis.url())
        .start()
        .await;
    wider
        .user("42")
        .make_up("2026-04-30")
        .await
        .refused(409, "outside_window");
    wider.user("42").make_up("2026-05-02").await.is(201);
}

#[tokio::test]
async fn forgetting_drops_days_and_events_and_keeps_the_totals() {
    let (daybit, redis) =
        Daybit::with_redis("archive = { forget_after_months = 3, expire_after_days = 999 }").await;
    let user = daybit.user("42");
    user.daily("2026-03-30..2026-04-05 2026-05-01").await;
    daybit.cli(&["archive"]).await;
    user.daily("2026-08-07").await;
    let before = user.state().await.ok();
    assert!(
        daybit
            .cli(&["archive"])
            .await
            .contains("forgot 2 months and 7 events")
    );
    assert_eq!(user.state().await.ok(), before);
    assert_eq!(
        texts(&user.ledger().await, "day"),
        ["2026-05-01", "2026-08-07"]
    );
    assert_eq!(
        (
            daybit.database().count("archive").await,
            redis.keys("*:m:*").len()
        ),
        (1, 2)
    );
    user.get("/days/2026-04-01")
        .await
        .refused(409, "day_forgotten");
    user.correct("2026-04-01", "missed")
        .await
        .refused(409, "day_forgotten");
    user.import("2026-04-30 2026-05-02")
        .await
        .has(json!({ "added": 1, "rejected": [{ "day": "2026-04-30", "code": "day_forgotten" }] }));
    daybit.cli(&["verify"]).await;

    let restored = Daybit::start("archive.forget_after_months = 3").await;
    restored
        .cli(&[
            "import",
            restored.file("all.jsonl", daybit.cli(&["export"]).await),
        ])
        .await;
    assert_eq!(
        restored.user("42").get("/export").await.ok(),
        user.get("/export").await.ok()
    );
    restored.cli(&["verify"]).await;
}

/// One seeded life on two servers, of which only one ever archives.
#[tokio::test]
async fn archiving_at_random_moments_changes_no_answer() {
    let rules = "freezes.earn_every = 3\nmake_up.per_month = 9";
    let servers = [Daybit::start(rules).await, Daybit::start(rules).await];
    let (mut dice, mut today) = (StdRng::seed_from_u64(4), Day::new(2026, 8, 7).unwrap());
    for _ in 0..350 {
        today = today.plus([0, 0, 1, 1, 1, 2, 35][dice.random_range(0..7)]);
        let (now, id) = (
            format!("{today}T{:02}:00:00Z", dice.random_range(0..24)),
            dice.random_range(0..3).to_string(),
        );
        let [recent, old] = [35, 200].map(|most| today.plus(-dice.random_range(0..most)));
        let zone = ["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"][dice.random_range(0..3)];
        let (action, status) = (
            dice.random_range(0..12),
            ["checked", "frozen", "missed"][dice.random_range(0..3)],
        );
        let answers = join_all(servers.iter().map(async |server| {
            let user = server.user(&id);
            server.at(&now).await;
            let written = match action {
                0..=3 => user.check_in().await,
                4 | 5 => user.make_up(&recent.to_string()).await,
                6 => user.correct(&old.to_string(), status).await,
                7 => user.import(&format!("{old}..{}", old.plus(40))).await,
                8 => user.adjust(json!({ "freezes": 20 })).await,
                9 if id != "0" => user.settings(json!({ "zone": zone })).await,
                _ => {
                    user.get(&format!("?month={}&zone={zone}", old.month()))
                        .await
                }
            };
            let months = user
                .get(&format!(
                    "/months?from={}&to={}",
                    today.month().plus(-12),
                    today.month()
                ))
                .await;
            [
                written.json,
                months.ok(),
                user.get(&format!("/days/{old}")).await.ok(),
            ]
        }))
        .await;
        assert_eq!(answers[0], answers[1], "at {now}");
        if dice.random_bool(0.3) {
            servers[0]
                .send("POST /v1/archive", json!({}))
                .await
                .has(json!({ "users_left": 0 }));
        }
    }
    assert!(servers[0].database().count("archive").await > 30);
    servers[0].cli(&["verify"]).await;
}

#[tokio::test]
async fn passes_that_race_writes_and_each_other_or_are_killed_lose_nothing() {
    let (mut first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    second.import_many(300, "2026-01-01..2026-08-06").await;
    for (round, day) in days("2026-02-01..2026-02-04").iter().enumerate() {
        let (api, mut corrected) = (Api::clone(&first), 0);
        let passes =
            join_all([&api, &*second].map(|server| server.send("POST /v1/archive", json!({}))));
        let corrections = async {
            for user in 0..40 {
                second
                    .user(&user.to_string())
                    .correct(day, "missed")
                    .await
                    .is(200);
                corrected += 1;
                if corrected == 2 + round * 9 {
                    first.process.kill();
                }
            }
        };
        tokio::join!(passes, corrections);
        first.restart("2026-08-07T12:00:00Z").await;
    }
    first.cli(&["archive"]).await;
    assert_eq!(redis.keys("*:m:*").len(), 600);
    for (user, total, current) in [("0", 214, 183), ("39", 214, 183), ("299", 218, 218)] {
        first
            .user(user)
            .state()
            .await
            .has(json!({ "streak": { "total": total, "current": current } }));
    }
    assert!(first.cli(&["verify"]).await.contains("300 users; 0 differ"));
}

#[tokio::test]
async fn a_stalled_archiver_cannot_put_back_a_day_that_was_corrected_since() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.import("2026-01-01..2026-01-31").await.ok();
    daybit.drained().await;

    let (before, held) = (redis.reads(), daybit.database().hold_writes().await);
    let correct = async {
        until("the archiver has read January", async || {
            redis.reads() != before
        })
        .await;
        user.correct("2026-01-15", "missed").await.is(200);
        held.close().await.unwrap();
    };
    tokio::join!(daybit.cli(&["archive"]), correct);
    assert_eq!(redis.keys("*:m:*").len(), 0);
    user.get("?month=2026-01")
        .await
        .has(json!({ "month": { "count": 30 }, "streak": { "total": 30 } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn nothing_leaves_redis_unless_sql_confirms_that_it_took_this_copy() {
    let (daybit, redis) = Daybit::with_redis("").await;
    daybit.user("42").import("2026-01-01").await.ok();
    daybit.drained().await;
    daybit
        .database()
        .run("INSERT INTO archive SELECT life, 672, revision + 1, 6, 0, 0, 0 FROM standings")
        .await;
    assert!(
        daybit
            .cli_refusal(&["archive"])
            .await
            .contains("1 users left")
    );
    assert_eq!(
        (
            redis.keys("*:m:*").len(),
            daybit.database().count("archive WHERE checked = 6").await
        ),
        (1, 1)
    );
}
