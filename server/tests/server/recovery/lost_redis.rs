//! `daybit serve --rebuild-redis`.

use super::picture::Picture;
use super::scene::{CONFIG, Scene, USERS, assert_export_leaves_out, grant};
use crate::format_1::{compare, sample::Sample};
use crate::harness::*;

fn rebuilding(old: &Daybit, redis_url: &str) -> Setup {
    old.sibling(CONFIG, redis_url).with("REBUILD_REDIS", "1")
}

impl Scene {
    /// The server is killed, and a new one starts on an empty Redis.
    async fn rebuilt(mut self) -> Self {
        self.daybit.process.kill();
        let redis = RedisServer::start(&[]).await;
        let daybit = rebuilding(&self.daybit, &redis.url()).start().await;
        Self { daybit, redis }
    }
}

#[tokio::test]
async fn a_rebuild_changes_no_answer() {
    let scene = Scene::start().await;
    let before = Picture::of_everything(&scene.daybit).await;
    let bitmaps = scene.redis.keys("*:m:*");

    let Scene { daybit, redis } = &scene.rebuilt().await;
    Picture::of_everything(daybit).await.assert_same_as(&before);
    assert_eq!(redis.keys("*:m:*"), bitmaps, "archived months stay in SQL");
    daybit
        .user("regular")
        .get("/days/2026-03-30")
        .await
        .refused(409, "day_forgotten");
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn nothing_is_paid_again_after_a_rebuild() {
    let scene = Scene::start().await;
    let before = Picture::of_everything(&scene.daybit).await;

    let Scene { daybit, .. } = &scene.rebuilt().await;
    let user = daybit.user("regular");
    user.check_in().await.is(200);
    user.make_up("2026-08-06").await.is(200);
    grant(&user).await.is(200);
    user.buy("click-1", json!({ "offer": "coupon" })).await.ok();
    user.adjust_once("order-1", json!({ "points": 1 }))
        .await
        .refused(409, "idempotency_conflict");
    let token = daybit.user("guest-erased").token().await;
    Reply::to(daybit.request("POST /v1/me/check-ins").bearer_auth(token))
        .await
        .refused(401, "unauthorized");
    Picture::of_everything(daybit).await.assert_same_as(&before);
}

#[tokio::test]
async fn old_and_new_users_go_on_after_a_rebuild() {
    let Scene { daybit, .. } = &Scene::start().await.rebuilt().await;

    // Enough to reach every shard, where they must not get an old user's bit in the figures.
    daybit.check_in_many(300).await;
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 305 }));

    let user = daybit.user("bystander");
    user.daily("2026-08-08")
        .await
        .has(json!({ "state": { "streak": { "current": 3, "total": 7 } } }));
    user.correct("2026-05-31", "missed").await.ok();
    daybit.user("regular").erase().await.is(204);
    daybit.cli(&["archive"]).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn the_flag_does_nothing_to_a_redis_that_is_whole() {
    let Scene { mut daybit, redis } = Scene::start().await;
    // The ledger does not get this one before the server dies.
    let held = daybit.database().hold_writes().await;
    daybit.user("late").check_in().await.is(201);
    daybit.process.kill();
    drop(held);

    let again = rebuilding(&daybit, &redis.url()).start().await;
    again.user("late").check_in().await.is(200);
    assert_eq!(again.user("late").ledger().await.len(), 1);
    again.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_rebuild_that_was_killed_is_not_served_and_resumes() {
    const COUNT: usize = 3000;
    let (mut old, _lost) = Daybit::with_redis(CONFIG).await;
    old.import_many(COUNT, "2026-08-06").await;
    old.process.kill();

    let redis = RedisServer::start(&[]).await;
    let proxy = Proxy::to(redis.port).await;
    let mut first = rebuilding(&old, &proxy.redis_url()).spawn();
    let records = || redis.keys("*:u:*").len();
    until("it has begun", async || records() > 0).await;
    proxy.set(Fault::Cut);
    first.process.kill();
    assert!(records() < COUNT, "it was killed too late");

    let refusal = old.sibling(CONFIG, &redis.url()).refusal().await;
    assert!(refusal.contains("--rebuild-redis"), "{refusal}");

    let second = rebuilding(&old, &redis.url()).start().await;
    assert_eq!(records(), COUNT);
    second
        .get("/v1/stats/active?from=2026-08-06&to=2026-08-06")
        .await
        .has(json!({ "any": COUNT }));
    let report = second.cli(&["verify"]).await;
    assert!(report.contains("3000 users; 0 differ"), "{report}");
}

#[tokio::test]
async fn a_rebuild_refuses_other_data_and_leaves_it_alone() {
    let (ours, _lost) = Daybit::with_redis(CONFIG).await;
    ours.user("42").check_in().await.is(201);
    let (mut theirs, redis) = Daybit::with_redis("").await;
    theirs.user("7").check_in().await.is(201);
    theirs.process.kill();

    let assert_refused = async || {
        let changes = redis.changes();
        rebuilding(&ours, &redis.url()).refusal().await;
        assert_eq!(redis.changes(), changes);
    };
    assert_refused().await;
    // Nothing says whose these users are.
    for marker in redis.keys("*:installation") {
        redis.run::<()>(&["DEL", &marker]);
    }
    assert_refused().await;

    redis.run::<()>(&["FLUSHALL"]);
    redis.run::<()>(&["SET", "another-app:key", "kept"]);
    let rebuilt = rebuilding(&ours, &redis.url()).start().await;
    rebuilt.user("42").check_in().await.is(200);
    assert_eq!(redis.run::<String>(&["GET", "another-app:key"]), "kept");
}

#[tokio::test]
async fn an_empty_redis_is_refused_with_advice_and_gives_no_backup() {
    let Scene { mut daybit, .. } = Scene::start().await;
    daybit.process.kill();
    let empty = RedisServer::start(&[]).await;

    let refusal = daybit.sibling(CONFIG, &empty.url()).refusal().await;
    assert!(refusal.contains("--rebuild-redis"), "{refusal}");

    let regardless = daybit.sibling(CONFIG, &empty.url());
    let regardless = regardless.with("ACCEPT_MISMATCH", "1").start().await;
    assert_export_leaves_out(&regardless, &USERS).await;
}

#[tokio::test]
async fn the_first_releases_data_can_be_rebuilt_once_it_is_upgraded() {
    let mut sample = Sample::load().await;
    let mut upgraded = sample.serve().await;
    until("the upgrade is complete", async || {
        upgraded.get("/v1/operations").await.ok()["upgrade"].is_null()
    })
    .await;
    upgraded.process.kill();

    sample.redis = RedisServer::start(&[]).await;
    let daybit = sample.setup().with("REBUILD_REDIS", "1").start().await;
    compare::reads(&daybit, &sample.answers).await;
    compare::ledgers(&daybit, &sample.answers).await;
    compare::exports(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;

    // The sample's keys are more than a day old.
    let writes = &mut sample.answers.writes;
    writes.retain(|write| write.idempotency_key.is_none());
    compare::writes(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}
