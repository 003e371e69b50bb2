//! The samples answer as they did.

use super::answers::Answers;
use super::compare;
use super::files::Format;
use super::sample::{self, CLOCK, Sample};
use crate::harness::*;

#[tokio::test]
async fn format_1_reads_as_it_did() {
    let sample = Sample::load(Format::One).await;
    let daybit = sample.serve().await;
    let answers = &sample.answers;
    compare::all_reads(&daybit, answers).await;
    compare::filters(&daybit).await;
    compare::user_list(&daybit, answers).await;
    daybit.assert_ranks_match_boards(&answers.user_ids()).await;

    // Old events gain no fields that nobody recorded.
    for event in daybit.all_events("/v1/events").await {
        assert!(answers.feed.contains(&event), "{event}");
    }
}

#[tokio::test]
async fn format_2_reads_as_it_did() {
    let sample = Sample::load(Format::Two).await;
    let daybit = sample.serve().await;
    compare::all_reads(&daybit, &sample.answers).await;
    compare::user_list(&daybit, &sample.answers).await;
    daybit
        .assert_ranks_match_boards(&sample.answers.user_ids())
        .await;
}

#[tokio::test]
async fn past_periods_have_boards_after_an_upgrade() {
    for format in [Format::One, Format::Two] {
        let sample = Sample::load(format).await;
        let daybit = sample.serve().await;
        let users = sample.answers.user_ids();
        let mut compared = 0;
        for (period, date) in [
            ("month", "2026-07-01"),
            ("month", &CLOCK[..10]),
            ("week", &CLOCK[..10]),
        ] {
            let comparing = daybit.assert_period_matches_summaries(&users, "default", period, date);
            compared += comparing.await;
        }
        assert!(compared > 5, "{compared}");
    }
}

#[tokio::test]
async fn amounts_that_format_2_had_dropped_come_back_from_the_ledger() {
    let sample = Sample::load(Format::Two).await;
    // The sample's activities are all recent enough to be in its records.
    sample
        .database
        .run("UPDATE events SET day = day - 60 WHERE kind = 12")
        .await;
    let daybit = sample.serve().await;
    let athlete = daybit.user("athlete").track("steps");
    let mut activities = athlete.ledger().await;
    activities.retain(|event| event["type"] == "activity.added");
    let day = activities[0]["day"].as_str().unwrap();

    let of_day = activities.iter().filter(|event| event["day"] == day);
    let amount: u64 = of_day.filter_map(|event| event["amount"].as_u64()).sum();
    let summary = athlete.get(&format!("/summary?from={day}&to={day}")).await;
    summary.has(json!({ "amount": amount }));
}

#[tokio::test]
async fn what_earlier_erasures_left_is_written_off_once() {
    // Format 1 kept no totals, so its erased users were never counted.
    for (format, wanted) in [(Format::One, 0), (Format::Two, 1)] {
        let sample = Sample::load(format).await;
        let mut daybit = sample.serve().await;
        let write_offs = "turnover WHERE cause = 'user.erased' AND good = 'points' AND spent > 0";
        assert_eq!(sample.database.count(write_offs).await, wanted);
        daybit.restart(CLOCK).await;

        let export = exported_users(&daybit.cli(&["export"]).await);
        let points = export
            .iter()
            .map(|user| user["balances"]["points"].as_i64());
        let held: i64 = points.flatten().sum();
        let books = daybit.get("/v1/stats/points?from=2026-08-07&to=2026-08-07");
        books
            .await
            .has(json!({ "outstanding": { "points": held } }));
    }
}

#[tokio::test]
async fn a_track_that_was_stored_with_points_can_be_read_and_saved_again() {
    let sample = Sample::load(Format::Two).await;
    let daybit = sample.serve().await;
    let keys = daybit.get("/v1/tracks/gym").await.ok();
    assert_eq!(keys["rewards"]["daily"], json!([2, 6]));

    let saved = daybit.send("PUT /v1/tracks/gym", keys).await.is(200);
    assert_eq!(saved.header("etag"), "\"2\"");
}

#[tokio::test]
async fn old_keys_replay_and_users_go_on_where_they_were() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let daybit = sample.serve().await;
        compare::writes(&daybit, &sample.answers).await;
        daybit.cli(&["verify"]).await;
    }
}

#[tokio::test]
async fn old_alarms_ring_when_their_time_comes() {
    let sample = Sample::load(Format::Two).await;
    let daybit = sample.serve().await;
    daybit.at("2026-08-08T00:00:00Z").await;
    daybit.notices_done().await;

    let wanted = json_lines(&Format::Two.file("later_events.jsonl"));
    let later = until_some("the freezes follow their timers", async || {
        let mut feed = daybit.all_events("/v1/events").await;
        let later = feed.split_off(sample.answers.feed.len());
        (later.len() >= wanted.len()).then_some(later)
    });
    compare::assert_same_for_each_user(&later.await, &wanted);
}

#[tokio::test]
async fn waiting_webhooks_arrive_and_the_one_set_aside_can_be_sent_again() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        sample.receiver.listen().await;
        let daybit = sample.serve().await;
        compare::webhooks(&daybit, &sample.receiver, &sample.answers).await;

        let set_aside = &sample.answers.progress.set_aside;
        let failed = daybit.get("/v1/webhooks/failed").await;
        failed.has(json!({ "deliveries": [set_aside] }));

        let event = &set_aside["event"];
        daybit
            .send("POST /v1/webhooks/resend", json!({ "event": event["id"] }))
            .await
            .has(json!({ "queued": 1 }));
        let arrived = sample.answers.waiting_webhooks().len();
        let resent = &sample.receiver.events(arrived + 1).await[arrived];
        assert!(holds(resent, event), "wanted {event}\nfound {resent}");
        let failed = daybit.get("/v1/webhooks/failed").await;
        failed.has(json!({ "deliveries": [] }));
    }
}

#[tokio::test]
async fn afterwards_no_answer_depends_on_what_redis_held() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let mut daybit = sample.serve().await;
        for old in ["outbox", "epoch", "bits", "i:*", "x:*", "key-ends"] {
            assert_eq!(sample.redis.keys(&format!("*}}:{old}")), [""; 0]);
        }
        daybit.send("POST /v1/archive", json!({})).await.is(200);
        compare::reads(&daybit, &sample.answers).await;

        sample.redis.run::<()>(&["FLUSHALL"]);
        daybit.restart(CLOCK).await;
        daybit.caught_up().await;
        compare::all_reads(&daybit, &sample.answers).await;
    }
}

#[tokio::test]
async fn an_old_export_restores_into_an_empty_installation() {
    for format in Format::BOTH {
        let daybit = Daybit::start(&sample::config(format, &Receiver::new())).await;
        let answers = Answers::on(format, daybit.database());
        let backup = daybit.file("backup.jsonl", &answers.export);
        daybit.cli(&["import", backup]).await;
        daybit.caught_up().await;

        // This installation has its own versions of the file's rules, and never saw erased users.
        let is_about_the_installation = |route: &str| {
            route == "GET /v1/tracks"
                || route.ends_with("/versions")
                || route.contains("/v1/stats/points")
        };
        for exchange in &answers.reads {
            if format == Format::One || !is_about_the_installation(&exchange.route) {
                compare::repeat(&daybit, exchange).await;
            }
        }
        for line in answers.users() {
            let user = daybit.user(line["user"].as_str().unwrap());
            user.get("/export").await.is(200).has(line);
        }
        daybit.cli(&["verify"]).await;
    }
}

#[tokio::test]
async fn no_key_of_an_old_format_outlives_its_erased_user() {
    for format in Format::BOTH {
        let sample = Sample::load(format).await;
        let daybit = sample.serve().await;
        for id in sample.answers.user_ids() {
            daybit.user(&id).erase().await.is(204);
        }
        until("no key names a user", async || {
            sample.redis.keys("*:[um]:*").is_empty()
        })
        .await;
    }
}
