//! Old servers that are still running, and new ones that start together.

use super::compare;
use super::files::Format;
use super::sample::{self, Sample};
use crate::harness::*;

/// How the release began each transaction.
pub(super) fn old_write_lock(format: Format) -> &'static str {
    match format {
        Format::One => "UPDATE installation SET claimed = claimed",
        Format::Two => "UPDATE installation SET last_position = last_position",
    }
}

/// The old releases made these checks, so they are what stops one that is still running.
#[tokio::test]
async fn an_old_server_can_neither_use_redis_nor_write_sql() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let markers = sample.redis.keys("*:installation");
        let owner: String = sample.redis.run(&["GET", &markers[0]]);
        let readable_shards = || {
            let is_readable = |key: &&String| sample.redis.run::<String>(&["GET", key]) == owner;
            markers.iter().filter(is_readable).count()
        };
        assert_eq!(readable_shards(), 64);
        sample.database.run(old_write_lock(format)).await;

        // They must be shut out before anything is taken from them.
        let mut daybit = sample.setup().spawn();
        daybit.until_logged("taking in the outbox").await;
        assert_eq!(readable_shards(), 0);
        assert_eq!(sample.redis.keys("*:epoch"), [""; 0]);
        let refusal = sample.database.try_run(old_write_lock(format)).await;
        assert!(refusal.unwrap_err().to_string().contains("column"));
    }
}

#[tokio::test]
async fn two_servers_can_start_at_once() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let mut one = sample.setup().spawn();
        let mut other = sample.setup().spawn();
        tokio::join!(sample::settle(&mut one), sample::settle(&mut other));

        let logs = one.process.log() + &other.process.log();
        assert_eq!(logs.matches("upgrading to format 3").count(), 1, "{logs}");
        compare::all_reads(&one, &sample.answers).await;
        compare::writes(&other, &sample.answers).await;
    }
}

#[tokio::test]
async fn a_waiting_server_takes_over_from_one_that_is_killed() {
    let sample = Sample::load(Format::Two).await;
    let mut first = sample.setup().spawn();
    first.until_logged("upgrading to format 3").await;
    let mut second = sample.setup().spawn();
    until("the second waits, or came too late to", async || {
        second.process.log().contains("waiting for another server") || second.is_ready().await
    })
    .await;

    first.process.kill();
    sample::settle(&mut second).await;
    compare::all_reads(&second, &sample.answers).await;
}
