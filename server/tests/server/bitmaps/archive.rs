//! Old months and absent users leave Redis, and no answer changes.

use daybit_shared::Day;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::harness::*;

#[tokio::test]
async fn old_months_leave_redis_and_still_show() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    daybit.noon("2026-06-07").await;
    user.import("2025-03-26..2026-06-07").await.ok();
    assert_eq!(redis.keys("*:m:*").len(), 2, "only May and June");
    daybit.at(NOW).await;
    user.import("2026-06-07..2026-08-07")
        .await
        .has(json!({ "added": 61, "existing": 1 }));

    let first_pass = daybit.cli(&["archive"]).await;
    assert!(
        first_pass.starts_with("archived 1 months of 1 users"),
        "{first_pass}"
    );
    let second_pass = daybit.cli(&["archive"]).await;
    assert!(second_pass.starts_with("archived 0 months"));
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
    assert_eq!(redis.keys("*:m:*").len(), 2, "no old month comes back");
    user.import("2025-03-25..2025-03-27")
        .await
        .has(json!({ "added": 1, "existing": 2 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn of_a_user_who_is_three_months_away_redis_keeps_only_the_bits_in_the_figures() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.daily("2026-08-30..2026-08-31").await;

    daybit.noon("2026-11-30").await;
    daybit.cli(&["archive"]).await;
    user.state().await.has(json!({
        "points": 20,
        "streak": { "current": 0, "longest": 2, "total": 2 },
        "last_checked": "2026-08-31",
    }));
    daybit
        .get("/v1/stats/active?from=2026-08-30&to=2026-08-31")
        .await
        .has(json!({ "every": 1 }));
    assert_eq!(redis.keys("*:42"), [""; 0]);

    user.check_in().await.is(201);
    assert_eq!(redis.keys("*:42").len(), 2);
}

#[tokio::test]
async fn any_redis_it_runs_by_itself_on_the_real_clock_and_can_leave_a_ttl() {
    let (mut past, redis) = Daybit::with_redis("").await;
    past.user("42").daily("2020-01-01").await;
    past.process.kill();
    let key = redis.key("*:m:2020-01:42");

    let config = "archive = { every_seconds = 1, expire_after_days = 3 }";
    let setup = past.sibling(config, &redis.url());
    let mut daybit = setup.without("TEST_CLOCK").spawn();
    daybit.wait().await;
    let clock = json!({ "now": "2020-01-01T00:00:00Z" });
    daybit
        .send("PUT /v1/test-clock", clock)
        .await
        .refused(404, "not_found");
    until("the key has a TTL", async || {
        redis.run::<i64>(&["TTL", &key]) > 2 * 86_400
    })
    .await;

    let user = daybit.user("42");
    user.get("?month=2020-01")
        .await
        .has(json!({ "month": { "checked": [1] } }));
    daybit.cli(&["verify"]).await;

    user.erase().await.is(204);
    assert_eq!(redis.keys("*:42").len(), 0);
}

#[tokio::test]
async fn a_month_that_a_make_up_can_reach_stays_and_a_wider_window_reaches_further() {
    let (daybit, redis) = Daybit::with_redis("make_up.window_days = 70").await;
    daybit.user("42").import("2026-04-01 2026-05-01").await.ok();
    daybit.cli(&["archive"]).await;
    assert!(redis.key("*:m:*").contains("2026-05"));

    let wider = daybit
        .sibling("make_up.window_days = 200", &redis.url())
        .start()
        .await;
    let user = wider.user("42");
    user.make_up("2026-04-30").await.is(201);
    user.get("?month=2026-04")
        .await
        .has(json!({ "month": { "checked": [1, 30] } }));
}

#[tokio::test]
async fn forgetting_drops_days_and_events_and_keeps_the_totals() {
    let config = "archive = { forget_after_months = 3, expire_after_days = 999 }";
    let (daybit, redis) = Daybit::with_redis(config).await;
    let user = daybit.user("42");
    user.daily("2026-03-30..2026-04-05 2026-05-01").await;
    daybit.cli(&["archive"]).await;
    user.daily("2026-08-07").await;
    let before = user.state().await.ok();

    let report = daybit.cli(&["archive"]).await;
    assert!(report.contains("forgot 2 months and 7 events"));
    assert_eq!(user.state().await.ok(), before);
    assert_eq!(
        texts(&user.ledger().await, "day"),
        ["2026-05-01", "2026-08-07"]
    );
    assert_eq!(redis.keys("*:m:2026-0[34]:*"), [""; 0]);

    user.get("/days/2026-04-01")
        .await
        .refused(409, "day_forgotten");
    user.correct("2026-04-01", "missed")
        .await
        .refused(409, "day_forgotten");
    user.import("2026-04-30 2026-05-02").await.has(json!({
        "added": 1,
        "rejected": [{ "day": "2026-04-30", "code": "day_forgotten" }],
    }));
    daybit.cli(&["verify"]).await;

    let restored = Daybit::start("archive.forget_after_months = 3").await;
    let file = restored.file("all.jsonl", daybit.cli(&["export"]).await);
    restored.cli(&["import", file]).await;
    assert_eq!(
        restored.user("42").get("/export").await.ok(),
        user.get("/export").await.ok()
    );
    restored.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_damaged_event_does_not_stop_forgetting() {
    let daybit = Daybit::start("archive.forget_after_months = 3").await;
    let user = daybit.user("42");
    user.daily("2026-04-01..2026-04-03 2026-08-07").await;
    let damage = "UPDATE events SET kind = 99 WHERE streak = 2";
    daybit.database().run(damage).await;
    user.get("/ledger").await.is(503).says("damaged");

    let report = daybit.cli(&["archive"]).await;
    assert!(report.contains("and 3 events"), "{report}");
    assert_eq!(texts(&user.ledger().await, "day"), ["2026-08-07"]);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn forgetting_an_event_drops_its_waiting_webhook() {
    let receiver = Receiver::new();
    let config = format!("archive.forget_after_months = 3\n{}", receiver.config());
    let daybit = Daybit::start(&config).await;
    let database = daybit.database();
    daybit.user("42").daily("2026-04-01 2026-08-07").await;
    until("both are queued", async || {
        database.count("deliveries").await == 2
    })
    .await;

    daybit.cli(&["archive"]).await;
    assert_eq!(database.count("deliveries").await, 1);
    receiver.listen().await;
    assert_eq!(texts(&receiver.events(1).await, "day"), ["2026-08-07"]);
}

/// A random action of one of three users. Each action uses only some of the fields.
struct Step {
    today: Day,
    now: String,
    user_id: String,
    recent_day: Day,
    old_day: Day,
    zone: &'static str,
    action: u32,
    status: &'static str,
}

impl Step {
    fn random(rng: &mut StdRng, today: Day) -> Self {
        Self {
            today,
            now: format!("{today}T{:02}:00:00Z", rng.random_range(0..24)),
            user_id: rng.random_range(0..3).to_string(),
            recent_day: today.plus(-rng.random_range(0..35)),
            old_day: today.plus(-rng.random_range(0..200)),
            zone: ["Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"][rng.random_range(0..3)],
            action: rng.random_range(0..12),
            status: ["checked", "frozen", "missed"][rng.random_range(0..3)],
        }
    }

    async fn act(&self, user: &User) -> Reply {
        let Self { old_day, zone, .. } = self;
        match self.action {
            0..=3 => user.check_in().await,
            4 | 5 => user.make_up(&self.recent_day.to_string()).await,
            6 => user.correct(&old_day.to_string(), self.status).await,
            7 => {
                let span = format!("{old_day}..{}", old_day.plus(40));
                user.import(&span).await
            }
            8 => user.adjust(json!({ "freezes": 20 })).await,
            9 if self.user_id != "0" => user.settings(json!({ "zone": zone })).await,
            _ => {
                let month = old_day.month();
                user.get(&format!("?month={month}&zone={zone}")).await
            }
        }
    }

    /// What a server answers to the action, and to reads of the past after it.
    async fn answers(&self, server: &Api) -> [Value; 3] {
        let user = server.user(&self.user_id);
        server.at(&self.now).await;
        let action = self.act(&user).await;

        let to = self.today.month();
        let from = to.plus(-12);
        let months = user.get(&format!("/months?from={from}&to={to}")).await;
        let day = user.get(&format!("/days/{}", self.old_day)).await;
        [action.json, months.ok(), day.ok()]
    }
}

/// One seeded history on two servers, of which one keeps every month in Redis.
#[tokio::test]
async fn archiving_at_random_moments_changes_no_answer() {
    let rules = "freezes.earn_every = 3\nmake_up.per_month = 9";
    let archiving = Daybit::start(rules).await;
    let control = Daybit::start(&format!("{rules}\narchive.keep_months = 120")).await;
    let mut rng = StdRng::seed_from_u64(4);
    let mut today = Day::new(2026, 8, 7).unwrap();

    for _ in 0..350 {
        today = today.plus([0, 0, 1, 1, 1, 2, 35][rng.random_range(0..7)]);
        let step = Step::random(&mut rng, today);
        let (found, wanted) = tokio::join!(step.answers(&archiving), step.answers(&control));
        assert_eq!(found, wanted, "at {}", step.now);

        if rng.random_bool(0.3) {
            archiving.cli(&["archive"]).await;
        }
    }

    let metrics = archiving.get("/metrics").await.text;
    assert!(metrics.contains("daybit_archived_months_total"));
    assert!(!metrics.contains("daybit_archived_months_total 0"));
    archiving.cli(&["verify"]).await;
}

#[tokio::test]
async fn passes_that_race_writes_and_each_other_or_are_killed_lose_nothing() {
    let (mut first, redis) = Daybit::with_redis("").await;
    let second = first.sibling("", &redis.url()).start().await;
    second.noon("2026-02-28").await;
    second.import_many(300, "2026-01-01..2026-02-28").await;
    second.at(NOW).await;
    second.import_many(300, "2026-03-01..2026-08-06").await;

    for (round, day) in days("2026-02-01..2026-02-04").iter().enumerate() {
        let first_api = Api::clone(&first);
        let passes =
            [&first_api, &*second].map(|server| server.send("POST /v1/archive", json!({})));
        let kill_after = 2 + round * 9;
        let corrections = async {
            for user in 0..40 {
                second
                    .user(&user.to_string())
                    .correct(day, "missed")
                    .await
                    .is(200);
                if user + 1 == kill_after {
                    first.process.kill();
                }
            }
        };
        tokio::join!(join_all(passes), corrections);
        first.restart(NOW).await;
    }

    first.cli(&["archive"]).await;
    assert_eq!(redis.keys("*:m:*").len(), 600);
    for (user, streak) in [
        ("0", json!({ "total": 214, "current": 183 })),
        ("39", json!({ "total": 214, "current": 183 })),
        ("299", json!({ "total": 218, "current": 218 })),
    ] {
        first
            .user(user)
            .state()
            .await
            .has(json!({ "streak": streak }));
    }
    assert!(first.cli(&["verify"]).await.contains("300 users; 0 differ"));
}
