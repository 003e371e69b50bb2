//! A clock that is wrong for a while.

use chrono::{Days, Utc};

use crate::harness::*;

const NEXT_YEAR: &str = "2027-08-07";
const DAY_MILLIS: i64 = 86_400_000;

/// A streak of 9 up to the day before `NOW`, and two freezes.
async fn regular(daybit: &Daybit, id: &str) -> User {
    let user = daybit.user(id);
    daybit.noon("2026-08-06").await;
    user.import("2026-03-01 2026-07-29..2026-08-06").await.ok();
    user.adjust(json!({ "freezes": 2 })).await.ok();
    user
}

async fn checks_in_with_the_old_streak(user: &User) {
    let state = json!({
        "streak": { "current": 10 },
        "freezes": 2,
        "last_checked": "2026-08-07",
    });
    user.check_in()
        .await
        .is(201)
        .has(json!({ "day": "2026-08-07", "state": state }));
}

#[tokio::test]
async fn users_who_wrote_or_were_archived_come_back_with_their_streaks_and_freezes() {
    let daybit = Daybit::start("").await;
    let idle = regular(&daybit, "idle").await;
    let busy = regular(&daybit, "busy").await;
    let late = regular(&daybit, "late").await;

    daybit.noon(NEXT_YEAR).await;
    busy.check_in().await.is(201);
    busy.make_up("2027-08-06").await.is(201);
    daybit.cli(&["archive"]).await;
    late.check_in().await.is(201);

    daybit.at(NOW).await;
    idle.state()
        .await
        .has(json!({ "today": "2026-08-07", "streak": { "current": 9 }, "freezes": 2 }));
    late.adjust(json!({ "points": 1 }))
        .await
        .has(json!({ "today": "2026-08-07" }));
    for user in [&idle, &busy, &late] {
        checks_in_with_the_old_streak(user).await;
    }
    idle.make_up("2026-07-28").await.is(201);
    let thawed = json!({ "type": "day.corrected", "status": "missed", "freezes": 1 });
    let ledger = busy.ledger().await;
    assert_eq!(
        ledger.iter().filter(|event| holds(event, &thawed)).count(),
        2
    );

    daybit
        .get("/v1/leaderboard?by=current")
        .await
        .has(json!({ "entries": [{ "value": 11 }, { "value": 10 }, { "value": 10 }] }));
    busy.state().await.has(json!({ "make_ups_left": 2 }));
    daybit.noon("2026-09-01").await;
    busy.state().await.has(json!({ "make_ups_left": 3 }));

    busy.correct("2027-08-06", "missed").await.ok();
    busy.correct(NEXT_YEAR, "missed").await.ok();
    late.correct(NEXT_YEAR, "missed").await.ok();
    late.correct(NEXT_YEAR, "checked")
        .await
        .has(json!({ "code": "day_in_future" }));
    daybit.cli(&["archive"]).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_month_that_was_archived_just_before_its_end_takes_a_check_in() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily("2026-08-29..2026-08-30").await;
    daybit.noon("2026-10-15").await;
    daybit.cli(&["archive"]).await;

    daybit.noon("2026-08-31").await;
    user.check_in()
        .await
        .has(json!({ "day": "2026-08-31", "state": { "streak": { "current": 3 } } }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_first_zone_is_not_held_up_by_a_future_day() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.daily(NEXT_YEAR).await;

    daybit.at("2026-08-08T02:00:00Z").await;
    user.check_in_with(json!({ "zone": "America/New_York" }))
        .await
        .has(json!({ "day": "2026-08-07" }));
}

#[tokio::test]
async fn forgetting_and_dropped_figures_block_nothing_and_no_day_is_paid_twice() {
    let daybit = Daybit::start("archive.forget_after_months = 3").await;
    let idle = regular(&daybit, "idle").await;
    let early = regular(&daybit, "early").await;
    early.daily("2026-08-07").await;
    daybit.noon("2029-08-07").await;
    daybit.cli(&["archive"]).await;

    daybit.at(NOW).await;
    idle.check_in().await.is(201).has(json!({
        "day": "2026-08-07",
        "reward": { "points": 10 },
        "state": { "freezes": 2, "streak": { "total": 11 } },
    }));
    early
        .check_in()
        .await
        .has(json!({ "day": "2026-08-07", "reward": { "points": 0 } }));
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 2 }));
    daybit.cli(&["verify"]).await;

    let target = Daybit::start("").await;
    let file = target.file("all.jsonl", daybit.cli(&["export"]).await);
    target.cli(&["import", file]).await;
}

#[tokio::test]
async fn future_days_can_be_restored_and_erased() {
    let source = Daybit::start("").await;
    let user = regular(&source, "42").await;
    user.daily("2027-08-07..2027-08-08").await;
    source.at(NOW).await;
    user.correct("2027-08-08", "missed").await.ok();
    let export = source.cli(&["export"]).await;

    let target = Daybit::start("").await;
    let file = target.file("all.jsonl", &export);
    target.cli(&["import", file]).await;
    assert_eq!(target.cli(&["export"]).await, export);

    let figure = format!("/v1/stats/active?from={NEXT_YEAR}&to={NEXT_YEAR}");
    target.get(&figure).await.has(json!({ "any": 1 }));
    target.user("42").erase().await.is(204);
    target.get(&figure).await.has(json!({ "any": 0 }));
    target.cli(&["verify"]).await;
}

/// Stores that a server on a test clock fills, and that one on the real clock then joins.
struct Installation {
    filler: Daybit,
    redis: RedisServer,
}

impl Installation {
    async fn start() -> Self {
        let (filler, redis) = Daybit::with_redis("").await;
        Self { filler, redis }
    }

    /// As if a server had last run that many days from now.
    async fn believe(&self, days_from_now: i64) {
        let millis = Utc::now().timestamp_millis() + days_from_now * DAY_MILLIS;
        let update = format!("UPDATE installation SET believed_at = {millis}");
        self.filler.database().run(&update).await;
    }

    async fn on_real_clock(&self, config: &str) -> Daybit {
        let config = format!("archive.every_seconds = 1\n{config}");
        let setup = self.filler.sibling(&config, &self.redis.url());
        let mut daybit = setup.without("TEST_CLOCK").spawn();
        daybit.wait().await;
        daybit
    }

    async fn count(&self, rows: &str) -> i64 {
        self.filler.database().count(rows).await
    }
}

async fn clock_leap(daybit: &Daybit) -> serde_json::Value {
    let operations = daybit.get("/v1/operations").await.ok();
    operations.get("clock_leap").unwrap().clone()
}

#[tokio::test]
async fn no_points_expire_by_a_leap_that_is_not_trusted() {
    let stores = Installation::start().await;
    let a_year_ago = Utc::now().date_naive() - Days::new(365);
    stores
        .filler
        .user("42")
        .daily(&a_year_ago.to_string())
        .await;
    let catalog = json!({ "points_expire": { "after_months": 1 } });
    stores.filler.send("PUT /v1/catalog", catalog).await.ok();
    stores.believe(-365).await;

    let doubting = stores.on_real_clock("").await;
    let adjusted = doubting.user("42").adjust(json!({ "points": 1 })).await;
    adjusted.has(json!({ "points": 11 }));
    drop(doubting);

    stores.believe(0).await;
    let trusting = stores.on_real_clock("").await;
    trusting
        .user("42")
        .state()
        .await
        .has(json!({ "points": 0 }));
}

#[tokio::test]
async fn background_work_waits_out_a_leap_and_says_so() {
    let stores = Installation::start().await;
    stores.filler.user("42").daily("2020-01-01").await;
    // A figure waits for the marks. The next server trims the log's first row, and marks that still
    // named it would have Redis filled anew, without the old month.
    let figure = "/v1/stats/days?from=2020-01-01&to=2020-01-01";
    stores.filler.figure(figure).await.is(200);
    stores.believe(-365).await;

    let config = "archive.forget_after_months = 3\n";
    let mut doubting = stores.on_real_clock(config).await;
    // Nothing shows that a round has left things alone, so this lets a few of them go by.
    until("some seconds have passed", async || {
        let leap = clock_leap(&doubting).await;
        leap["believed_in_seconds"].as_u64().unwrap() < 3596
    })
    .await;
    assert!(doubting.process.log().contains("the clock has leapt"));
    let sign_in = doubting.request("POST /admin/sign-in");
    let session = Reply::to(sign_in.body(format!("key={KEY}"))).await.cookie();
    for (language, words) in [("en", "clock has leapt"), ("zh-Hans", "本服务器的时钟")] {
        let console = doubting.request(&format!("GET /admin?lang={language}"));
        Reply::to(console.header("cookie", &session))
            .await
            .says(words);
    }
    assert_eq!(stores.count("events").await, 1);
    assert_eq!(stores.redis.keys("*:m:*").len(), 1);
    doubting.process.kill();

    let config = format!("{config}archive.believe_leap_after_minutes = 0");
    let believing = stores.on_real_clock(&config).await;
    assert!(clock_leap(&believing).await.is_null());
    until("it has caught up", async || {
        stores.count("events").await == 0
    })
    .await;
    assert_eq!(
        stores
            .count("installation WHERE leapt_from < leapt_to")
            .await,
        1
    );
}

#[tokio::test]
async fn an_idempotency_key_that_expired_in_a_leap_pays_once() {
    let stores = Installation::start().await;
    let grant = async |daybit: &Daybit, key: &str, points: u32| {
        daybit
            .user("42")
            .adjust_once(key, json!({ "points": points }))
            .await
    };
    stores.filler.noon("2020-01-01").await;
    grant(&stores.filler, "order-1", 500).await.ok();
    stores.believe(-365).await;

    let daybit = stores.on_real_clock("").await;
    grant(&daybit, "order-1", 500)
        .await
        .has(json!({ "points": 500 }));
    grant(&daybit, "order-1", 7)
        .await
        .refused(409, "idempotency_conflict");
    grant(&daybit, "order-2", 7)
        .await
        .has(json!({ "points": 507 }));
}

#[tokio::test]
async fn an_operator_can_archive_during_a_leap() {
    let stores = Installation::start().await;
    stores.filler.user("42").daily("2020-01-01").await;
    stores.believe(-30).await;

    let daybit = stores.on_real_clock("").await;
    assert!(clock_leap(&daybit).await.is_object());
    daybit.cli(&["archive"]).await;
    assert_eq!(stores.redis.keys("*:m:*"), [""; 0]);
}

#[tokio::test]
async fn a_server_whose_clock_leapt_back_takes_nobody_back_unless_that_is_a_return() {
    let stores = Installation::start().await;
    let later = (Utc::now().date_naive() + Days::new(365)).to_string();
    stores.filler.user("42").daily(&later).await;
    stores.believe(365).await;

    let mut behind = stores.on_real_clock("").await;
    assert!(clock_leap(&behind).await.is_object());
    assert_eq!(behind.user("42").state().await.ok()["today"], *later);
    behind.process.kill();

    let leap = format!(
        "UPDATE installation SET leapt_to = believed_at, leapt_from = believed_at - {}",
        365 * DAY_MILLIS
    );
    stores.filler.database().run(&leap).await;
    let returned = stores.on_real_clock("").await;
    assert!(clock_leap(&returned).await.is_null());
    assert_ne!(returned.user("42").state().await.ok()["today"], *later);
}

#[tokio::test]
async fn a_lease_and_a_retry_from_the_future_hold_up_no_webhook() {
    let receiver = Receiver::new();
    let (mut daybit, _redis) = Daybit::with_redis(&receiver.config()).await;
    daybit.user("42").check_in().await.is(201);
    until("the event is queued", async || {
        daybit.database().count("deliveries").await == 1
    })
    .await;
    daybit.process.kill();

    let next_year = Utc::now().timestamp_millis() + 365 * DAY_MILLIS;
    let from_the_future = format!(
        "UPDATE endpoints SET lease_until = {next_year}; \
         UPDATE deliveries SET due_at = {next_year}"
    );
    daybit.database().run(&from_the_future).await;
    receiver.listen().await;
    daybit.restart(NOW).await;
    receiver.events(1).await;
}
