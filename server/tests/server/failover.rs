//! A replica that has missed writes takes over.

use crate::harness::*;

const RULES: &str = "
make_up = { per_month = 5, cost = 10 }
tracks.fair.rewards.daily = [7]
tracks.steps.rewards = { daily = [100, 0], daily_by = 'total' }
";

/// A server with a webhook, whose database can be cut off.
struct Site {
    daybit: Daybit,
    redis: WatchedPair,
    receiver: Receiver,
    to_sql: Proxy,
    _postgres: Postgres,
}

impl Site {
    async fn start() -> Self {
        let (redis, postgres) = tokio::join!(WatchedPair::start(), Postgres::start());
        let to_sql = Proxy::to(postgres.port).await;
        let receiver = Receiver::new();
        receiver.listen().await;
        let daybit = Setup::bare(&format!("{RULES}{}", receiver.config()))
            .with("REDIS_URL", &redis.url())
            .with("DATABASE_URL", &Postgres::url_at(to_sql.port))
            .start()
            .await;
        Self {
            daybit,
            redis,
            receiver,
            to_sql,
            _postgres: postgres,
        }
    }

    async fn cut_replica_off(&self) {
        self.redis.pair.wait_for_replica().await;
        self.redis.pair.cut_replica_off();
    }

    /// SQL gets all of it, and the replica none.
    async fn write_what_the_replica_misses(&self) {
        let gone = self.daybit.user("gone");
        gone.check_in().await.is(201);
        self.cut_replica_off().await;

        self.daybit.check_in_many(100).await;
        self.grant().await.ok();
        gone.erase().await.is(204);
    }

    async fn grant(&self) -> Reply {
        let buyer = self.daybit.user("buyer");
        answered(async || buyer.adjust_once("order-1", json!({ "points": 500 })).await).await
    }

    async fn wait_until_verified(&self) {
        until("verify passes", async || {
            self.daybit.try_cli(&["verify"]).await.succeeded
        })
        .await;
    }

    async fn assert_all_is_back_and_paid_once(&self) {
        let daybit = &self.daybit;
        self.wait_until_verified().await;

        let states = vec![json!({ "points": 10, "checked_today": true }); 100];
        daybit
            .send(
                "POST /v1/states",
                json!({ "users": Vec::from_iter(0..100) }),
            )
            .await
            .has(json!({ "states": states }));
        daybit
            .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
            .await
            .has(json!({ "any": 100 }));
        self.grant().await.has(json!({ "points": 500 }));
        daybit
            .user("gone")
            .state()
            .await
            .has(json!({ "points": 0, "streak": { "total": 0 } }));
        assert_eq!(self.redis.pair.primary.keys("*gone*"), [""; 0]);

        let ledger = daybit.all_events("/v1/events").await;
        let webhooks = delivered_events(daybit, &self.receiver).await;
        for mut events in [ledger, webhooks] {
            events.retain(|event| event["user"] != "gone");
            assert_paid_once(&events);
            assert_eq!(events.len(), 101);
        }
        daybit.cli(&["export"]).await;
    }
}

/// Repeats a request for as long as it gets 503.
async fn answered(request: impl AsyncFn() -> Reply) -> Reply {
    until_some("a request is answered", async || {
        let reply = request().await;
        (reply.status != Some(503)).then_some(reply)
    })
    .await
}

#[tokio::test]
async fn what_reached_sql_comes_back_for_those_who_return_and_those_who_do_not() {
    let mut site = Site::start().await;
    site.write_what_the_replica_misses().await;

    site.redis.fail_over().await;

    for id in 0..50 {
        let user = site.daybit.user(&id.to_string());
        answered(async || user.check_in().await).await.is(200);
    }
    site.grant().await.has(json!({ "points": 500 }));
    site.assert_all_is_back_and_paid_once().await;
}

/// A stream's ids never go back, so they stay ahead once Redis's clock is right again.
#[tokio::test]
async fn all_comes_back_after_redis_had_a_clock_that_was_years_fast() {
    let mut site = Site::start().await;
    for marker in site.redis.pair.primary.keys("*:installation") {
        let outbox = marker.replace("installation", "outbox");
        let add_and_drop = ["XADD", &outbox, "MAXLEN", "0", "4000000000000-0", "e", ""];
        site.redis.pair.primary.run::<()>(&add_and_drop);
    }
    site.write_what_the_replica_misses().await;

    site.redis.fail_over().await;

    site.assert_all_is_back_and_paid_once().await;
}

#[tokio::test]
async fn a_lost_correction_comes_back_with_no_write_to_prompt_it() {
    let mut site = Site::start().await;
    let user = site.daybit.user("42");
    user.import("2026-01-01..2026-08-06").await.ok();
    site.daybit.cli(&["archive"]).await;
    site.cut_replica_off().await;
    user.correct("2026-02-01", "missed").await.ok();

    site.redis.fail_over().await;

    site.wait_until_verified().await;
    user.state()
        .await
        .has(json!({ "streak": { "total": 217 } }));
    site.daybit.cli(&["export"]).await;
}

#[tokio::test]
async fn a_correction_that_the_new_primary_has_no_need_of_still_undoes_a_lost_check_in() {
    let mut site = Site::start().await;
    let user = site.daybit.user("42");
    user.daily("2026-08-06").await;
    site.cut_replica_off().await;
    user.daily("2026-08-07").await;

    site.redis.fail_over().await;
    answered(async || user.correct("2026-08-07", "missed").await)
        .await
        .ok();

    site.wait_until_verified().await;
    user.state().await.has(json!({ "checked_today": false }));
}

#[tokio::test]
async fn a_repeat_waits_until_its_shard_has_been_compared_with_sql() {
    let (daybit, redis) = Daybit::with_redis("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    let checked_epoch = redis.key("*:u:42").replace("u:42", "epoch");

    redis.run::<()>(&["DEL", &checked_epoch]);
    answered(async || user.check_in().await).await.is(200);
    assert!(redis.run::<bool>(&["EXISTS", &checked_epoch]));
}

#[tokio::test]
async fn with_sql_down_writes_go_on_and_the_two_histories_are_merged() {
    let mut site = Site::start().await;
    site.write_what_the_replica_misses().await;

    site.to_sql.set(Fault::Cut);
    site.redis.fail_over().await;
    for id in 0..50 {
        let user = site.daybit.user(&id.to_string());
        answered(async || user.check_in().await).await.is(201);
    }
    site.grant().await.ok();
    site.to_sql.set(Fault::None);

    site.assert_all_is_back_and_paid_once().await;
}

#[tokio::test]
async fn a_lost_check_in_to_a_track_comes_back() {
    let mut site = Site::start().await;
    let fair = site.daybit.user("42").track("fair");
    site.cut_replica_off().await;
    fair.check_in().await.is(201);

    site.redis.fail_over().await;

    answered(async || fair.check_in().await).await.is(200);
    site.wait_until_verified().await;
    fair.state().await.has(json!({ "points": 7 }));
}

#[tokio::test]
async fn two_histories_are_merged_track_by_track() {
    let mut site = Site::start().await;
    let user = site.daybit.user("42");
    let fair = user.track("fair");
    site.cut_replica_off().await;
    fair.daily("2026-08-06..2026-08-07").await;

    site.to_sql.set(Fault::Cut);
    site.redis.fail_over().await;
    for track in [&fair, &user] {
        answered(async || track.check_in().await).await.is(201);
    }
    site.to_sql.set(Fault::None);

    site.wait_until_verified().await;
    fair.state()
        .await
        .has(json!({ "points": 24, "month": { "checked": [6, 7] } }));
    user.state()
        .await
        .has(json!({ "month": { "checked": [7] } }));
    assert_eq!(sum_of_points(&user.ledger().await), 24);
}

#[tokio::test]
async fn a_rung_that_both_sides_reached_on_different_days_is_paid_once() {
    let mut site = Site::start().await;
    let steps = site.daybit.user("42").track("steps");
    site.cut_replica_off().await;
    steps.check_in().await.is(201);

    site.to_sql.set(Fault::Cut);
    site.redis.fail_over().await;
    answered(async || steps.make_up("2026-08-06").await)
        .await
        .is(201);
    site.to_sql.set(Fault::None);

    site.wait_until_verified().await;
    steps
        .state()
        .await
        .has(json!({ "points": 100, "streak": { "total": 2 } }));
}

#[tokio::test]
async fn points_that_both_sides_spent_leave_a_balance_of_zero() {
    let mut site = Site::start().await;
    let user = site.daybit.user("42");
    user.check_in().await.is(201);
    site.cut_replica_off().await;
    user.make_up("2026-08-06").await.is(201);

    site.to_sql.set(Fault::Cut);
    site.redis.fail_over().await;
    answered(async || user.make_up("2026-08-05").await)
        .await
        .is(201);
    site.to_sql.set(Fault::None);

    site.wait_until_verified().await;
    user.state()
        .await
        .has(json!({ "points": 0, "month": { "checked": [5, 6, 7], "made_up": [5, 6] } }));
    let ledger = user.ledger().await;
    assert_paid_once(&ledger);
    assert_eq!(sum_of_points(&ledger), 0);
    let shortfall = json!({ "type": "balance.adjusted", "points": 10 });
    assert!(ledger.iter().any(|event| holds(event, &shortfall)));
}

#[tokio::test]
async fn nothing_is_acknowledged_while_the_replica_is_away() {
    let pair = Pair::start().await;
    let daybit = Setup::new("")
        .await
        .with("REDIS_URL", &pair.primary.url())
        .with("REDIS_REPLICAS", "1")
        .start()
        .await;
    let user = daybit.user("42");
    let grant = async || user.adjust_once("order-1", json!({ "points": 500 })).await;
    daybit.user("early").check_in().await.is(201);

    pair.cut_replica_off();
    for _first_and_repeat in 0..2 {
        user.check_in().await.refused(503, "store_unavailable");
        grant().await.refused(503, "store_unavailable");
    }
    // On a new connection, `WAIT` knows nothing of the earlier writes.
    pair.primary
        .run::<()>(&["CLIENT", "KILL", "TYPE", "normal"]);
    for _attempt in 0..3 {
        user.check_in().await.refused(503, "store_unavailable");
    }
    assert!(!daybit.is_ready().await);
    answered(async || daybit.user("early").state().await)
        .await
        .has(json!({ "points": 10 }));

    pair.let_replica_back().await;
    answered(async || user.check_in().await).await.ok();
    answered(grant).await.has(json!({ "points": 510 }));
    assert_eq!(pair.replica.keys("*:u:42").len(), 1);
    assert_eq!(user.ledger().await.len(), 2);
}
