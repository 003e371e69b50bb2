//! A store that is not up yet when daybit starts.

use nix::sys::signal::Signal;

use crate::harness::*;

const RANDOM_REWARD: &str = "rewards.daily = [{ points = { min = 1, max = 100000 } }]";

struct Stores {
    redis: RedisServer,
    postgres: Postgres,
}

impl Stores {
    async fn start() -> Self {
        Self {
            redis: RedisServer::start(&[]).await,
            postgres: Postgres::start().await,
        }
    }

    fn setup(&self, config: &str) -> Setup {
        Setup::bare(config)
            .with("REDIS_URL", &self.redis.url())
            .with("DATABASE_URL", &self.postgres.url())
    }

    fn stop_postgres(&mut self) {
        self.postgres.process.stop(Signal::SIGINT);
    }
}

#[tokio::test]
async fn a_first_start_waits_for_both_stores() {
    let mut stores = Stores::start().await;
    stores.redis.process.kill();
    stores.stop_postgres();
    let with_password = stores.postgres.url().replace('@', ":private@");
    let mut daybit = stores
        .setup("")
        .with("DATABASE_URL", &with_password)
        .spawn();

    daybit.until_logged("waiting for Redis").await;
    stores.redis.restart().await;
    daybit.until_logged("waiting for the database").await;
    assert!(!daybit.is_ready().await);
    stores.postgres.come_up().await;

    daybit.wait().await;
    daybit.user("42").check_in().await.is(201);
    assert!(!daybit.process.log().contains("private"));
}

#[tokio::test]
async fn waiting_for_redis_names_the_cause_and_not_the_password() {
    let url = format!("redis://:private@127.0.0.1:{}", free_port());
    let mut daybit = Setup::bare("").with("REDIS_URL", &url).spawn();

    daybit.until_logged("cannot connect to Redis").await;
    let log = daybit.process.log();
    assert!(!log.contains("private"), "{log}");
}

#[tokio::test]
async fn check_ins_are_served_by_the_stored_rules_until_the_database_comes_up() {
    let mut stores = Stores::start().await;
    let mut before = stores.setup("points.daily = [7]").start().await;
    let gym = json!({ "points": { "daily": [3] } });
    before.send("PUT /v1/tracks/gym", gym).await.ok();
    before.user("42").daily("2026-08-06").await;
    before.process.stop(Signal::SIGTERM);
    stores.stop_postgres();
    stores.redis.restart().await;

    let receiver = Receiver::new();
    receiver.listen().await;
    let changed_file = format!("points.daily = [9]\n{}", receiver.config());
    let mut daybit = stores.setup(&changed_file).start().await;
    let ready = daybit.get("/readyz").await;
    ready.has(json!({ "status": "degraded" }));
    let user = daybit.user("42");
    user.check_in().await.has(json!({
        "state": { "points": 14, "streak": { "current": 2 } },
    }));
    let in_gym = user.track("gym").check_in().await;
    in_gym.has(json!({ "reward": { "points": 3 } }));
    daybit.get("/v1/events").await.is(503);

    stores.postgres.come_up().await;
    daybit.until_logged("the database has come up").await;
    let later = daybit.user("later").check_in().await;
    later.has(json!({ "reward": { "points": 9 } }));
    assert_eq!(receiver.events(3).await.len(), 3);
    assert_eq!(user.ledger().await.len(), 3);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_random_reward_is_the_same_without_the_database() {
    let mut stores = Stores::start().await;
    let with_database = stores.setup(RANDOM_REWARD).start().await;
    stores.stop_postgres();
    let without = stores.setup(RANDOM_REWARD).start().await;

    let paid = with_database.user("42").check_in().await.ok();
    stores
        .redis
        .run::<()>(&["DEL", &stores.redis.key("*:u:42")]);
    stores
        .redis
        .run::<()>(&["DEL", &stores.redis.key("*:m:*:42")]);
    let again = without.user("42").check_in().await.is(201);
    again.has(json!({ "reward": paid["reward"] }));
}

#[tokio::test]
async fn a_database_that_turns_out_to_be_another_installations_ends_the_server() {
    let stores = Stores::start().await;
    drop(stores.setup("").start().await);
    let mut other = Postgres::start().await;
    other.process.stop(Signal::SIGINT);
    let setup = stores.setup("").with("DATABASE_URL", &other.url());
    let mut daybit = setup.start().await;
    daybit.user("42").check_in().await.is(201);

    other.come_up().await;
    until("it exits", async || daybit.process.exit_status().is_some()).await;
    assert!(daybit.process.log().contains("another installation"));
    let daybit = stores.setup("").start().await;
    assert_eq!(daybit.user("42").ledger().await.len(), 1);
}

#[tokio::test]
async fn a_database_that_is_late_behind_its_pooler_is_waited_for() {
    let mut stores = Stores::start().await;
    let pooler = Pooler::start(&stores.postgres, "session").await;
    stores.stop_postgres();
    until("the pooler has noticed", async || {
        pooler.refuses_logins().await
    })
    .await;
    let mut daybit = stores.setup("").with("DATABASE_URL", &pooler.url).spawn();

    daybit.until_logged("waiting for the database").await;
    stores.postgres.come_up().await;
    daybit.wait().await;
}

#[tokio::test]
async fn a_server_that_waits_for_either_store_stops_cleanly_when_told_to() {
    let port = free_port();
    for (flag, url) in [
        ("REDIS_URL", format!("redis://127.0.0.1:{port}")),
        ("DATABASE_URL", format!("postgres://127.0.0.1:{port}/late")),
    ] {
        let mut daybit = Setup::bare("").with(flag, &url).spawn();
        daybit.until_logged("waiting for").await;
        assert_eq!(daybit.process.stop(Signal::SIGTERM).code(), Some(0));
    }
}
