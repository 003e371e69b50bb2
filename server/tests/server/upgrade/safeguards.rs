//! Nothing changes unless the upgrade can finish, and SQLite's file is copied first.

use std::fs;

use super::compare;
use super::files::Format;
use super::other_servers::old_write_lock;
use super::sample::{self, Sample};
use crate::harness::*;

#[tokio::test]
async fn a_start_that_redis_stops_leaves_the_database_to_the_old_release() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let migrations = sample.database.count("_sqlx_migrations").await;
        let assert_refused = async |redis_url: &str, words: &[&str]| {
            let refusal = sample.setup().with("REDIS_URL", redis_url).refusal().await;
            assert!(
                words.iter().all(|words| refusal.contains(words)),
                "{refusal}"
            );
            sample.database.run(old_write_lock(format)).await;
            assert_eq!(sample.database.count("_sqlx_migrations").await, migrations);
        };

        let other = RedisServer::start(&[]).await;
        let advice = ["Redis is empty", "--rebuild-redis", "--accept-mismatch"];
        assert_refused(&other.url(), &advice).await;
        other.run::<()>(&["SET", "daybit:{0}:installation", "other"]);
        assert_refused(&other.url(), &["another installation", "Check both URLs"]).await;
        other.run::<()>(&["CONFIG", "SET", "requirepass", "secret"]);
        assert_refused(&other.url(), &["cannot connect to Redis"]).await;

        sample.redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
        assert_refused(&sample.redis.url(), &["cannot write to Redis"]).await;
        sample.redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
        let daybit = sample.serve().await;
        compare::reads(&daybit, &sample.answers).await;
    }
}

#[tokio::test]
async fn an_operator_can_upgrade_format_2_from_the_database_alone() {
    let sample = Sample::load(Format::Two).await;
    sample.redis.run::<()>(&["FLUSHALL"]);
    let mut daybit = sample.setup().with("ACCEPT_MISMATCH", "true").spawn();
    sample::settle(&mut daybit).await;

    // None of their writes was waiting in the outbox.
    for line in sample.answers.users() {
        let id = line["user"].as_str().unwrap();
        if ["签到:007", "hidden", "traveller", "restored"].contains(&id) {
            daybit.user(id).get("/export").await.has(line);
        }
    }
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_sqlite_database_is_copied_aside_first() {
    for format in Format::BOTH {
        let database = Database::Sqlite(tempfile::tempdir().unwrap());
        let sample = Sample::load_into(format, database).await;
        let events = sample.database.count("events").await;
        let copy_url = format!("{}.format-{}", sample.database.url(), format as u8);
        let copy = copy_url.strip_prefix("sqlite:").unwrap();
        let partial = format!("{copy}.partial");
        fs::write(&partial, "what a start that was killed has left").unwrap();

        // The second start must not copy what the first has changed.
        let mut daybit = sample.setup().spawn();
        daybit.until_logged("taking in the outbox").await;
        daybit.process.respawn();
        daybit.wait().await;

        assert!(!fs::exists(partial).unwrap());
        let mut connection = Connection::open(&copy_url).await.unwrap();
        connection.run(old_write_lock(format)).await.unwrap();
        let count = connection.text("SELECT CAST(COUNT(*) AS TEXT) FROM events");
        assert_eq!(count.await.unwrap(), events.to_string());
    }
}
