//! What the upgrade cannot take in is kept and reported, and the rest goes through.

use super::files::Format;
use super::sample::Sample;
use crate::harness::*;

async fn assert_kept(daybit: &Daybit, rows: &str, count: i64, words: &str) {
    let database = daybit.database();
    assert_eq!(database.count("upgrade_leftovers").await, count);
    let rows = format!("upgrade_leftovers WHERE LENGTH(bytes) > 0 AND {rows}");
    assert_eq!(database.count(&rows).await, count);
    let log = daybit.process.log();
    assert!(log.contains(words), "{log}");
}

async fn assert_finances_complete(daybit: &Daybit, is_complete: bool) {
    let finances = daybit.get("/v1/stats/points?from=2026-08-07&to=2026-08-07");
    finances.await.has(json!({ "complete": is_complete }));
}

async fn assert_unharmed(daybit: &Daybit, sample: &Sample, harmed: &str) {
    for line in sample.answers.users() {
        let id = line["user"].as_str().unwrap();
        if id != harmed {
            daybit.user(id).get("/export").await.has(line);
        }
    }
}

#[tokio::test]
async fn a_damaged_event_is_kept_and_the_finances_say_so() {
    let sample = Sample::load(Format::One).await;
    let damage = "UPDATE events SET body = '{\"id\":' WHERE position = 36";
    sample.database.run(damage).await;
    let daybit = sample.serve().await;

    let rows = "reason = 'damaged_event' AND entry_id = 'event 36' AND user_id = 'traveller'";
    assert_kept(&daybit, rows, 1, "an old event cannot be read").await;
    assert_finances_complete(&daybit, false).await;
    assert_unharmed(&daybit, &sample, "traveller").await;
    assert!(daybit.cli_refusal(&["verify"]).await.contains("traveller"));

    daybit.user("traveller").erase().await.is(204);
    assert_eq!(sample.database.count("upgrade_leftovers").await, 0);
}

#[tokio::test]
async fn a_damaged_entry_is_kept_and_the_finances_say_so() {
    let sample = Sample::load(Format::Two).await;
    sample
        .redis
        .run::<()>(&["XADD", "daybit:{5}:outbox", "7-0", "e", "rubbish"]);
    let daybit = sample.serve().await;

    let rows = "reason = 'damaged_entry' AND shard = 5 AND entry_id = '7-0'";
    assert_kept(&daybit, rows, 1, "outbox cannot be read").await;
    assert_finances_complete(&daybit, false).await;
    assert_unharmed(&daybit, &sample, "").await;
}

#[tokio::test]
async fn the_days_of_evicted_bitmaps_come_from_the_ledger() {
    let sample = Sample::load(Format::One).await;
    let bitmaps = sample.redis.keys("*:m:*");
    assert!(!bitmaps.is_empty());
    for bitmap in bitmaps {
        sample.redis.run::<()>(&["DEL", &bitmap]);
    }
    let daybit = sample.serve().await;
    assert_unharmed(&daybit, &sample, "").await;
}

#[tokio::test]
async fn a_record_that_neither_store_has_whole_is_kept() {
    let sample = Sample::load(Format::One).await;
    let record = sample.redis.key("*:u:traveller");
    sample.redis.run::<()>(&["SET", &record, "rubbish"]);
    let daybit = sample.serve().await;

    let rows = "reason = 'damaged_record' AND user_id = 'traveller'";
    assert_kept(&daybit, rows, 1, "record cannot be read").await;
    assert_finances_complete(&daybit, true).await;
    assert_unharmed(&daybit, &sample, "traveller").await;
    assert!(daybit.cli_refusal(&["verify"]).await.contains("traveller"));
}

#[tokio::test]
async fn a_damaged_record_of_a_user_whom_only_redis_has_is_kept() {
    let sample = Sample::load(Format::Two).await;
    let lose_row = "DELETE FROM users WHERE user_id = 'traveller'";
    sample.database.run(lose_row).await;
    let record = sample.redis.key("*:u:traveller");
    sample.redis.run::<()>(&["SET", &record, "rubbish"]);
    let daybit = sample.serve().await;

    let rows = "reason = 'damaged_record' AND user_id = 'traveller'";
    assert_kept(&daybit, rows, 1, "record cannot be read").await;
}

#[tokio::test]
async fn archived_months_that_do_not_add_up_are_kept() {
    let sample = Sample::load(Format::Two).await;
    let damage = "UPDATE archive SET checked = 0 \
                  WHERE life = (SELECT MIN(life) FROM archive WHERE checked > 0)";
    sample.database.run(damage).await;
    let daybit = sample.serve().await;

    assert_kept(&daybit, "reason = 'part_of_archive'", 1, "do not add up").await;
}

#[tokio::test]
async fn either_store_makes_up_for_what_the_other_has_lost() {
    let sample = Sample::load(Format::Two).await;
    let record = sample.redis.key("*:u:traveller");
    sample.redis.run::<()>(&["SET", &record, "rubbish"]);
    sample
        .redis
        .run::<()>(&["DEL", &sample.redis.key("*:u:restored")]);
    let lose_copy = "UPDATE users SET record = NULL WHERE user_id = 'hidden'";
    sample.database.run(lose_copy).await;
    let daybit = sample.serve().await;

    assert_eq!(sample.database.count("upgrade_leftovers").await, 0);
    assert_unharmed(&daybit, &sample, "").await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_user_whom_only_redis_has_keeps_their_days() {
    let sample = Sample::load(Format::Two).await;
    let lose_row = "DELETE FROM users WHERE user_id = 'came-back'";
    sample.database.run(lose_row).await;
    let daybit = sample.serve().await;

    assert!(daybit.process.log().contains("only Redis had this user"));
    let day = daybit.user("came-back").get("/days/2026-07-20").await;
    day.has(json!({ "status": "checked" }));
    assert!(daybit.cli_refusal(&["verify"]).await.contains("came-back"));
}

/// The row stands for a write that Redis lost in a failover, before it took the two of the outbox.
#[tokio::test]
async fn entries_that_do_not_follow_from_the_row_are_kept_and_the_row_wins() {
    let sample = Sample::load(Format::Two).await;
    let fork = "UPDATE users SET version = 1 WHERE user_id = 'athlete'";
    sample.database.run(fork).await;
    let theirs = "events WHERE user_number = (SELECT number FROM users WHERE user_id = 'athlete')";
    let events = sample.database.count(theirs).await;
    let daybit = sample.serve().await;

    let rows = "reason = 'fork' AND user_id = 'athlete'";
    assert_kept(&daybit, rows, 2, "does not follow from").await;
    let athlete = daybit.user("athlete");
    assert_eq!(athlete.ledger().await.len(), events as usize);
    let state = athlete.state().await;
    state.has(json!({ "points": 28 }));
    assert_finances_complete(&daybit, true).await;
    assert_unharmed(&daybit, &sample, "athlete").await;
    daybit.cli(&["verify"]).await;
}
