//! What an erasure leaves in the files of a default installation.

use std::fs;

use futures_util::future::join_all;
use nix::sys::signal::Signal;

use crate::harness::*;

/// How often the text occurs in the data folder, outside the backups.
fn occurrences(daybit: &Daybit, text: &str) -> usize {
    let folder = daybit.folder().join("daybit-data");
    let mut files = all_files(&folder);
    files.retain(|file| !file.starts_with(folder.join("backups")));
    let count_in = |file| {
        let bytes = fs::read(file).unwrap_or_default();
        String::from_utf8_lossy(&bytes).matches(text).count()
    };
    files.into_iter().map(count_in).sum()
}

/// Every other user is to be erased, so that they share pages with those who stay.
async fn populate(daybit: &Api, count: usize) {
    for day in days("2026-08-01..2026-08-03") {
        daybit.noon(&day).await;
        let write = async |number: usize| {
            let fate = if number.is_multiple_of(2) {
                "gone"
            } else {
                "stay"
            };
            let user = daybit.user(&format!("{number}-id-{fate}"));
            user.settings(json!({ "name": format!("name-{fate} {day}") }))
                .await
                .ok();
            user.check_in().await.is(201);
            let correction = json!({ "status": "missed", "reason": format!("reason-{fate}") });
            user.send("PUT", &format!("/days/{day}"), correction)
                .await
                .ok();
        };
        join_all((0..count).map(write)).await;
    }
    daybit.caught_up().await;
}

#[tokio::test]
async fn names_and_reasons_leave_every_file_at_once_and_ids_after_30_days() {
    const USERS: usize = 6;
    let mut daybit = Setup::bare("").start().await;
    populate(&daybit, USERS).await;
    daybit.days_off("2026-08-02", "2026-08-02").await.is(201);
    assert!(daybit.process.stop(Signal::SIGTERM).success());
    daybit.restart(NOW).await;

    for number in (0..USERS).step_by(2) {
        daybit
            .user(&format!("{number}-id-gone"))
            .erase()
            .await
            .is(204);
    }

    for text in ["name-gone", "reason-gone"] {
        assert_eq!(occurrences(&daybit, text), 0, "{text}");
    }
    assert!(occurrences(&daybit, "name-stay") > 0);

    daybit.at("2026-09-06T12:00:01Z").await;
    until("no file has an erased id", async || {
        occurrences(&daybit, "id-gone") == 0
    })
    .await;
    daybit
        .get("/v1/events?type=user.erased")
        .await
        .has(json!({ "events": [] }));
    assert!(daybit.process.stop(Signal::SIGTERM).success());
    assert_eq!(occurrences(&daybit, "-gone"), 0);
}

#[tokio::test]
async fn a_redis_that_was_away_until_the_erasures_event_had_gone_loses_the_user_too() {
    let (daybit, redis) = Daybit::with_redis("").await;
    daybit.user("gone").check_in().await.is(201);
    daybit.caught_up().await;
    let nobody = free_port().to_string();
    redis.run::<()>(&["REPLICAOF", "127.0.0.1", &nobody]);
    daybit.user("gone").erase().await.is(204);
    daybit.noon("2026-09-07").await;
    until("the event has gone", async || {
        daybit.database().count("events").await == 0
    })
    .await;
    assert!(!redis.keys("*gone*").is_empty());

    redis.run::<()>(&["REPLICAOF", "NO", "ONE"]);

    until("the keys have gone", async || {
        redis.keys("*gone*").is_empty()
    })
    .await;
}
