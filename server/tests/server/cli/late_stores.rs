//! A store that is not up yet when daybit starts.

use nix::sys::signal::Signal;

use crate::harness::*;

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

    daybit.until_logged("waiting for the database").await;
    stores.postgres.come_up().await;
    daybit.until_logged("waiting for Redis").await;
    assert!(!daybit.is_ready().await);
    stores.redis.restart().await;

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
async fn a_later_start_needs_no_redis() {
    let (before, mut redis) = Daybit::with_redis("").await;
    before.user("42").daily("2026-08-06").await;
    redis.process.kill();

    let daybit = before.sibling("", &redis.url()).start().await;
    drop(before);
    daybit.until_readiness("degraded").await;
    let check_in = daybit.user("42").check_in().await;
    check_in.has(json!({ "state": { "points": 20 } }));

    redis.restart().await;
    daybit.until_readiness("ok").await;
    until("Redis is filled", async || redis.keys("*:42").len() == 2).await;
}

#[tokio::test]
async fn a_late_redis_that_is_another_installations_is_neither_read_nor_written() {
    let (mut stranger, mut redis) = Daybit::with_redis("").await;
    stranger.user("42").daily("2026-08-06").await;
    stranger.process.kill();
    let snapshot = redis.snapshot();
    redis.process.kill();
    let (before, _own_redis) = Daybit::with_redis("").await;
    let mut daybit = before.sibling("", &redis.url()).start().await;

    redis.restart_from(&snapshot).await;
    until("a figure is refused for that reason", async || {
        let figure = daybit.get("/v1/stats/active?from=2026-08-06&to=2026-08-06");
        figure.await.is(503).text.contains("another installation")
    })
    .await;
    daybit.until_readiness("degraded").await;
    daybit.user("42").state().await.has(json!({ "points": 0 }));
    daybit.user("7").check_in().await.is(201);
    daybit.cli(&["archive"]).await;
    daybit.process.stop(Signal::SIGTERM);
    assert_eq!(redis.changes(), "0");
}

#[tokio::test]
async fn another_installations_redis_is_not_read_even_while_the_database_is_down() {
    let (mut stranger, strangers_redis) = Daybit::with_redis("").await;
    stranger.user("42").check_in().await.is(201);
    stranger.process.kill();
    let (mut postgres, redis) = tokio::join!(Postgres::start(), RedisServer::start(&[]));
    let address = Proxy::to(redis.port).await;
    let setup = Setup::bare("").with("DATABASE_URL", &postgres.url());
    let daybit = setup.with("REDIS_URL", &address.redis_url()).start().await;

    postgres.process.stop(Signal::SIGQUIT);
    address.redirect(strangers_redis.port);
    until("it has asked the stranger's Redis", async || {
        let before = reads_of(&strangers_redis);
        daybit.user("42").get("").await.is(503);
        reads_of(&strangers_redis) != before
    })
    .await;
}

fn reads_of(redis: &RedisServer) -> Option<String> {
    redis.info("commandstats").get("cmdstat_bitcount")
}

#[tokio::test]
async fn a_database_that_is_late_behind_its_pooler_is_waited_for() {
    let mut stores = Stores::start().await;
    let pooler = Pooler::start(&stores.postgres, "").await;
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
