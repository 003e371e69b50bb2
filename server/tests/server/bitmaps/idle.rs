//! An idle server sends Redis few commands, because hosts bill for each.

use std::time::{Duration, Instant};

use crate::harness::*;

const CONFIG: &str = "notices.remind_at = '20:00'";
const SHARDS: u64 = 64;

/// Longer than the longest pause, so that it takes in whatever the server repeats.
const WINDOW: Duration = Duration::from_secs(16);

/// One for the edges of the window, and one that the last write may still have asked for.
const SPARE_POLLS: u64 = 2;

/// How the manual says that an idle server polls Redis.
struct Polling {
    pause: Duration,
    commands_per_poll: u64,
}

/// Returns a server that has followed another's writes, and has nothing left to do.
async fn idle_server(redis: &RedisServer, url: &str) -> Daybit {
    let setup = Setup::new(CONFIG).await.with("REDIS_URL", url);
    let daybit = setup.start().await;
    let mut other = daybit.sibling(CONFIG, url).start().await;
    other.check_in_many(50).await;
    other.process.kill();

    until("every shard has been filled", async || {
        let is_filled = |key: &&String| !redis.run::<String>(&["GET", key]).ends_with(" 00000000");
        let keys = redis.keys("*:installation");
        keys.iter().filter(is_filled).count() as u64 == SHARDS
    })
    .await;
    // Turning notices on starts a scan, which may write users.
    daybit.scan_done().await;
    // Once a figure is given, Redis has every write.
    daybit
        .figure("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 50 }));
    daybit
}

/// This takes in what scripts call, but not the `INFO` that asks.
fn count_commands(connection: &mut redis::Connection) -> u64 {
    let stats: redis::InfoDict = redis::cmd("INFO").arg("stats").query(connection).unwrap();
    stats.get("total_commands_processed").unwrap()
}

/// A slow machine only makes the window longer and the polls fewer.
async fn assert_sends_no_more_than(polling: Polling, redis: &RedisServer) {
    let mut connection = redis.connection();
    let started = Instant::now();
    let first_info = 1;
    let before = count_commands(&mut connection) + first_info;
    tokio::time::sleep(WINDOW).await;
    let sent = count_commands(&mut connection) - before;

    let polls = started.elapsed().as_secs() / polling.pause.as_secs() + SPARE_POLLS;
    let allowed = polls * polling.commands_per_poll;
    assert!(
        sent <= allowed,
        "{sent} commands, of {allowed} allowed. Since the start:\n{}",
        redis.run::<String>(&["INFO", "commandstats"])
    );
}

#[tokio::test]
async fn an_idle_server_sends_one_command_every_two_seconds() {
    let redis = RedisServer::start(&[]).await;
    let _daybit = idle_server(&redis, &redis.url()).await;

    let polling = Polling {
        pause: Duration::from_secs(2),
        commands_per_poll: 1,
    };
    assert_sends_no_more_than(polling, &redis).await;
}

#[tokio::test]
async fn on_a_cluster_it_sends_one_to_each_shard_every_fifteen_seconds() {
    let node = Node::start_primaries(1, &[]).await.remove(0);
    let url = node.redis.url().replace("redis:", "redis+cluster:");
    let _daybit = idle_server(&node.redis, &url).await;

    let polling = Polling {
        pause: Duration::from_secs(15),
        commands_per_poll: SHARDS,
    };
    assert_sends_no_more_than(polling, &node.redis).await;
}
