//! What an idle server asks of Redis.

use std::time::{Duration, Instant};

use crate::harness::*;

const WINDOW: Duration = Duration::from_secs(3);
const MOST_COMMANDS_PER_SECOND: f64 = 10.0;

/// A slow machine only lowers the rate. The count takes in what scripts call.
async fn becomes_quiet(redis: &RedisServer) {
    let commands = || redis.info("stats").get::<u32>("total_commands_processed");
    until("it is quiet", async || {
        let started = Instant::now();
        let before = commands().unwrap();
        tokio::time::sleep(WINDOW).await;
        let sent = commands().unwrap() - before;
        f64::from(sent) / started.elapsed().as_secs_f64() < MOST_COMMANDS_PER_SECOND
    })
    .await;
}

#[tokio::test]
async fn an_idle_server_is_quiet() {
    let (daybit, redis) = Daybit::with_redis("notices.remind_at = '20:00'").await;
    let mut other = daybit
        .sibling("notices.remind_at = '20:00'", &redis.url())
        .start()
        .await;
    other.check_in_many(50).await;
    other.process.kill();

    becomes_quiet(&redis).await;
}

#[tokio::test]
async fn so_is_one_on_a_cluster() {
    let node = Node::start(&[]).await;
    node.cluster::<()>(&["ADDSLOTSRANGE", "0", "16383"]);
    node.wait_until_up().await;
    let url = node.redis.url().replace("redis:", "redis+cluster:");
    let daybit = Setup::new("").await.with("REDIS_URL", &url).start().await;
    let mut other = daybit.sibling("", &url).start().await;
    other.check_in_many(50).await;
    other.process.kill();

    becomes_quiet(&node.redis).await;
}
