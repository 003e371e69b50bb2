//! The sample while its events wait to be converted, and what the upgrade leaves behind.

use super::crowd::Crowd;
use super::sample::{CLOCK, Sample};
use super::{compare, conversion};
use crate::harness::*;

/// The position of an event of the user `dormant`, whom no test erases.
const HELD_EVENT: usize = 28;

/// How the first release began each transaction.
const TAKE_WRITE_LOCK: &str = "UPDATE installation SET claimed = claimed";

/// The sample is one transaction's work, so none of it is converted.
async fn serve_unconverted(sample: &Sample) -> Daybit {
    conversion::hold_at(&sample.database, HELD_EVENT).await;
    let daybit = sample.setup().start().await;
    daybit.at(CLOCK).await;
    daybit
}

async fn let_it_finish(daybit: &Daybit) {
    let left = conversion::work_left(daybit).await.unwrap();
    assert!(left.events_left > 0);
    conversion::release(daybit.database()).await;
    conversion::finished(daybit).await;
}

async fn compare_all_reads(daybit: &Daybit, sample: &Sample) {
    let answers = &sample.answers;
    compare::reads(daybit, answers).await;
    compare::ledgers(daybit, answers).await;
    compare::exports(daybit, answers).await;
    compare::feed(daybit, answers).await;
    compare::cursors(daybit, answers).await;
    compare::filters(daybit).await;
    compare::user_list(daybit, answers).await;
    daybit.audit_places(&answers.user_ids()).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn every_read_is_the_same_before_and_after_the_conversion() {
    let sample = Sample::load().await;
    let daybit = serve_unconverted(&sample).await;
    compare_all_reads(&daybit, &sample).await;
    let_it_finish(&daybit).await;
    compare_all_reads(&daybit, &sample).await;
}

#[tokio::test]
async fn writes_and_erasures_go_on_before_the_conversion() {
    let sample = Sample::load().await;
    let daybit = serve_unconverted(&sample).await;
    compare::writes(&daybit, &sample.answers).await;

    daybit.user("no-zone").erase().await.is(204);
    let feed = daybit.all_events("/v1/events").await;
    let theirs: Vec<_> = feed
        .iter()
        .filter(|event| event["user"] == "no-zone")
        .cloned()
        .collect();
    assert_eq!(texts(&theirs, "type"), ["user.erased"]);
    daybit.cli(&["verify"]).await;

    let_it_finish(&daybit).await;
    assert_eq!(daybit.all_events("/v1/events").await, feed);
    daybit.audit_places(&sample.answers.user_ids()).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn webhooks_do_not_wait_for_the_conversion() {
    let sample = Sample::load().await;
    sample.receiver.listen().await;
    let daybit = serve_unconverted(&sample).await;
    compare::webhooks(&daybit, &sample.receiver, &sample.answers).await;
    daybit
        .get("/v1/webhooks/failed")
        .await
        .has(json!({ "deliveries": [sample.answers.progress.set_aside] }));
    let_it_finish(&daybit).await;
}

#[tokio::test]
async fn webhooks_that_waited_through_the_conversion_arrive() {
    let sample = Sample::load().await;
    // The endpoint is left out at first, or its retries would run out while it is down.
    let mut without_endpoint = sample.setup_without_webhooks().start().await;
    conversion::finished(&without_endpoint).await;
    without_endpoint.process.kill();

    sample.receiver.listen().await;
    let daybit = sample.serve().await;
    compare::webhooks(&daybit, &sample.receiver, &sample.answers).await;
}

#[tokio::test]
async fn old_events_gain_no_fields_that_nobody_recorded() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    for event in daybit.all_events("/v1/events").await {
        assert!(sample.answers.feed.contains(&event), "{event}");
    }
}

async fn assert_every_row_is_filled(daybit: &Daybit, sample: &Sample) {
    let database = daybit.database();
    let users = sample.answers.users();
    assert_eq!(database.count("users").await as usize, users.len());

    for line in users {
        let id = line["user"].as_str().unwrap();
        let zone = match line["zone"].as_str() {
            Some(zone) => format!("zone = '{zone}'"),
            None => "zone IS NULL".into(),
        };
        let row = format!("users WHERE user_id = '{id}' AND LENGTH(record) > 0 AND {zone}");
        assert_eq!(database.count(&row).await, 1, "{row}");
    }
}

#[tokio::test]
async fn every_user_gets_their_row_without_coming_back() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    assert_every_row_is_filled(&daybit, &sample).await;
}

/// An old server may have read a user just before the upgrade, and commit just after it.
#[tokio::test]
async fn entries_of_format_1_are_drained_even_after_the_conversion() {
    let sample = Sample::load().await;
    let outboxes = sample.redis.keys("*:outbox");
    for outbox in &outboxes {
        let aside = format!("aside:{outbox}");
        sample.redis.run::<()>(&["RENAME", outbox, &aside]);
    }

    let mut daybit = sample.setup().start().await;
    conversion::down_to(&daybit, 0).await;
    // Redis is ahead of SQL for these users, so their rows wait for the entries.
    assert!(conversion::work_left(&daybit).await.unwrap().users_left > 0);
    for outbox in &outboxes {
        let aside = format!("aside:{outbox}");
        sample.redis.run::<()>(&["RENAME", &aside, outbox]);
    }
    compare_all_reads(&daybit, &sample).await;

    // The job looks again only every few minutes, and at each start.
    daybit.restart(CLOCK).await;
    conversion::finished(&daybit).await;
    assert_every_row_is_filled(&daybit, &sample).await;
}

#[tokio::test]
async fn a_ledger_that_is_half_converted_reads_whole() {
    let crowd = Crowd {
        users: 200,
        days: 30,
    };
    let sample = Sample::load().await;
    crowd.join(&sample).await;
    let middle = Crowd::position(crowd.event_count() / 2);
    conversion::hold_at(&sample.database, middle).await;

    let daybit = sample.setup_without_webhooks().start().await;
    conversion::down_to(&daybit, crowd.event_count() - 1).await;
    compare::feed_with_crowd(&daybit, &sample.answers, crowd).await;
    compare::filters(&daybit).await;

    let returning = daybit.user(&Crowd::id(7));
    returning.check_in().await.is(201);
    let ledger = returning.ledger().await;
    assert_eq!(ledger[..crowd.days], crowd.ledger(7));
    assert_eq!(texts(&ledger[crowd.days..], "day"), ["2026-08-07"]);
    let export = returning.get("/export").await;
    export.has(json!({ "events": ledger }));

    let leaving = daybit.user(&Crowd::id(8));
    leaving.erase().await.is(204);
    let feed = daybit.all_events("/v1/events").await;
    let theirs = feed.iter().filter(|event| event["user"] == Crowd::id(8));
    assert_eq!(theirs.count(), 1);
    daybit.cli(&["verify"]).await;

    let_it_finish(&daybit).await;
    assert!(daybit.all_events("/v1/events").await == feed);
    assert_eq!(returning.ledger().await, ledger);
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn two_servers_can_start_on_format_1_at_once() {
    let crowd = Crowd {
        users: 200,
        days: 30,
    };
    let sample = Sample::load().await;
    crowd.join(&sample).await;

    let (one, other) = tokio::join!(
        sample.setup_without_webhooks().start(),
        sample.setup_without_webhooks().start(),
    );
    conversion::finished(&one).await;
    conversion::finished(&other).await;
    compare::feed_with_crowd(&other, &sample.answers, crowd).await;
    one.audit_places(&sample.answers.user_ids()).await;
    one.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_server_stops_reading_the_old_table_once_another_has_emptied_it() {
    let sample = Sample::load().await;
    let daybit = serve_unconverted(&sample).await;
    until("only events are left", async || {
        conversion::work_left(&daybit).await.unwrap().users_left == 0
    })
    .await;

    // One transaction, so that the server converts nothing itself. Without its column, any read
    // of an old event fails.
    let release = conversion::release_statement(&sample.database);
    let empty = format!(
        "BEGIN; UPDATE installation SET last_position = last_position; {release}; \
         DELETE FROM events_1; ALTER TABLE events_1 RENAME COLUMN body TO gone; COMMIT"
    );
    until("the table is emptied", async || {
        sample.database.try_run(&empty).await.is_ok()
    })
    .await;
    until("the feed reads the new table alone", async || {
        daybit.get("/v1/events").await.status == Some(200)
    })
    .await;
}

#[tokio::test]
async fn a_new_installation_has_nothing_to_upgrade() {
    let daybit = Daybit::start("").await;
    assert!(conversion::work_left(&daybit).await.is_none());
}

#[tokio::test]
async fn a_start_that_redis_stops_leaves_the_database_to_the_first_release() {
    let sample = Sample::load().await;
    let assert_refused = async |redis_url: &str, cause: &str| {
        let setup = sample.setup().with("REDIS_URL", redis_url);
        let refusal = setup.refusal().await;
        assert!(refusal.contains(cause), "{refusal}");
        sample.database.try_run(TAKE_WRITE_LOCK).await.unwrap();
        assert_eq!(sample.database.count("_sqlx_migrations").await, 1);
    };

    let other = RedisServer::start(&[]).await;
    assert_refused(&other.url(), "Redis is empty").await;
    other.run::<()>(&["SET", "daybit:{0}:installation", "other"]);
    assert_refused(&other.url(), "another installation").await;
    other.run::<()>(&["CONFIG", "SET", "requirepass", "secret"]);
    assert_refused(&other.url(), "cannot connect to Redis").await;

    sample.redis.run::<()>(&["CONFIG", "SET", "maxmemory", "1"]);
    assert_refused(&sample.redis.url(), "cannot write to Redis").await;
    sample.redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    let daybit = sample.serve().await;
    compare::reads(&daybit, &sample.answers).await;
}

/// The first release made these two checks, so they are what stops a server that is still running.
#[tokio::test]
async fn a_server_of_the_first_release_can_neither_read_redis_nor_write_sql() {
    let sample = Sample::load().await;
    let database = &sample.database;
    let id = database.text("SELECT id FROM installation").await;
    let markers = sample.redis.keys("*:installation");
    let readable_shards = || {
        let is_readable = |marker: &&String| sample.redis.run::<String>(&["GET", marker]) == id;
        markers.iter().filter(is_readable).count()
    };
    assert_eq!(readable_shards(), 64);
    database.try_run(TAKE_WRITE_LOCK).await.unwrap();

    // Both fail as soon as the new server is ready, long before it has converted anything.
    let mut daybit = serve_unconverted(&sample).await;
    assert_eq!(readable_shards(), 0);
    let refusal = database.try_run(TAKE_WRITE_LOCK).await.unwrap_err();
    assert!(refusal.to_string().contains("claimed"), "{refusal}");

    // A start that was killed between two shards leaves the rest to the next.
    daybit.process.kill();
    for marker in &markers[32..] {
        sample.redis.run::<()>(&["SET", marker, &id]);
    }
    daybit.restart(CLOCK).await;
    assert_eq!(readable_shards(), 0);
    compare::reads(&daybit, &sample.answers).await;
}
