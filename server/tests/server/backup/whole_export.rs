//! A restored export answers as its source does, and goes on as its source would.

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::harness::*;

const RULES: &str = "
    rest_days = ['sat', 'sun']
    notices = { remind_at = '20:00' }
    rewards.daily = [{ points = { min = 1, max = 100000 } }]
";
const USERS: [&str; 3] = ["steady", "buyer", "returned"];

async fn start_with(rules: &str, receiver: &Receiver) -> Daybit {
    Daybit::start(&format!("{rules}{}name = 'payouts'", receiver.config())).await
}

/// Its webhook has never answered. Friday, 7 August has passed with no check-in.
async fn populated(receiver: &Receiver) -> Daybit {
    let daybit = start_with(RULES, receiver).await;
    daybit.noon("2026-07-31").await;
    for id in ["erased", "returned"] {
        daybit.user(id).check_in().await.is(201);
        daybit.user(id).erase().await.is(204);
    }
    for id in USERS {
        daybit.user(id).in_utc().await;
    }
    let track = json!({ "rewards": { "daily": [{ "points": { "min": 1, "max": 100000 } }] } });
    daybit.send("PUT /v1/tracks/gym", track).await.ok();
    daybit
        .user("steady")
        .daily("2026-07-31 2026-08-03..2026-08-06")
        .await;
    daybit
        .user("buyer")
        .adjust_once("order-1", json!({ "points": 50 }))
        .await
        .ok();
    daybit
        .user("returned")
        .track("gym")
        .check_in()
        .await
        .is(201);
    daybit.days_off("2026-08-11", "2026-08-11").await.ok();
    daybit.at("2026-08-07T20:30:00Z").await;
    daybit.notices_done().await;
    daybit
}

async fn restore(target: &Daybit, export: &str) -> String {
    let file = target.file("all.jsonl", export);
    target.cli(&["import", file]).await
}

async fn all_reads(daybit: &Daybit) -> Vec<Value> {
    daybit.caught_up().await;
    let mut reads = Vec::new();
    for path in [
        "/v1/tracks",
        "/v1/tracks/default/versions",
        "/v1/days-off",
        "/v1/catalog",
        "/v1/leaderboard?by=points",
        "/v1/leaderboard?by=current",
        "/v1/stats/points?from=2026-07-30&to=2026-08-12",
        "/v1/stats/days?from=2026-07-30&to=2026-08-07",
    ] {
        reads.push(daybit.figure(path).await.ok());
    }
    for id in USERS {
        for rest in ["", "/tracks", "/months?from=2026-07&to=2026-08"] {
            reads.push(without_basis(daybit.user(id).get(rest).await.ok()));
        }
    }
    reads
}

/// A state's `basis` holds the time of the write, which differs between two servers.
fn without_basis(mut state: Value) -> Value {
    state.as_object_mut().unwrap().remove("basis");
    state
}

fn by_user(mut events: Vec<Value>) -> Vec<Value> {
    events.sort_by_key(|event| (event["user"].to_string(), event["type"] == "reminder.due"));
    events
}

#[tokio::test]
async fn every_read_and_the_next_days_writes_are_the_same_on_both_sides() {
    let (source_receiver, target_receiver) = (Receiver::new(), Receiver::new());
    let source = populated(&source_receiver).await;
    let export = source.cli(&["export"]).await;
    let target = start_with(RULES, &target_receiver).await;
    target.at("2026-08-07T20:30:00Z").await;
    restore(&target, &export).await;
    restore(&target, &export).await;

    assert_eq!(all_reads(&target).await, all_reads(&source).await);
    let feed = by_user(source.all_events("/v1/events").await);
    assert!(texts(&feed, "type").contains(&"reminder.due".into()));
    assert_eq!(by_user(target.all_events("/v1/events").await), feed);

    target_receiver.listen().await;
    let mut owed = feed.clone();
    owed.retain(|event| event["expires_at"].is_null() || event["day"] == "2026-08-07");
    assert_eq!(by_user(target_receiver.events(owed.len()).await), owed);

    for daybit in [&source, &target] {
        daybit
            .user("steady")
            .check_in()
            .await
            .has(json!({ "state": { "streak": { "current": 6 } } }));
        daybit.noon("2026-08-10").await;
        for id in USERS {
            daybit.user(id).check_in().await.is(201);
            daybit.user(id).track("gym").check_in().await.is(201);
        }
        let buyer = daybit.user("buyer");
        let before = buyer.state().await.ok();
        let again = buyer.adjust_once("order-1", json!({ "points": 50 })).await;
        again.has(json!({ "points": before["points"] }));
    }
    assert_eq!(all_reads(&target).await, all_reads(&source).await);
    target.cli(&["verify"]).await;
}

#[tokio::test]
async fn another_file_and_earlier_edits_apply_from_the_restore_on() {
    let source = populated(&Receiver::new()).await;
    let export = source.cli(&["export"]).await;
    let target = Daybit::start("rest_days = []\nrewards.daily = [7]").await;
    target
        .send("PUT /v1/tracks/mine", json!({ "title": "Mine" }))
        .await
        .ok();
    restore(&target, &export).await;

    let steady = target.user("steady");
    steady
        .state()
        .await
        .has(json!({ "streak": { "current": 5 } }));
    steady.check_in().await.is(201);
    assert_eq!(steady.ledger().await.pop().unwrap()["points"], 7);
    target.noon("2026-08-10").await;
    steady
        .state()
        .await
        .has(json!({ "streak": { "longest": 6 } }));
    target
        .get("/v1/tracks/mine")
        .await
        .has(json!({ "title": "Mine" }));
    target.caught_up().await;

    // The endpoint is unknown here, so its events wait for an operator.
    let removed = json!([{ "endpoint": "payouts", "is_removed": true }]);
    target
        .get("/v1/operations")
        .await
        .has(json!({ "webhooks": removed }));
}

#[tokio::test]
async fn a_database_with_users_refuses_an_export_whose_streaks_would_change() {
    let source = populated(&Receiver::new()).await;
    let export = source.cli(&["export"]).await;
    let target = Daybit::start("").await;
    target.user("local").check_in().await.is(201);

    let file = target.file("all.jsonl", &export);
    let refusal = target.cli_refusal(&["import", file, "--dry-run"]).await;
    assert!(refusal.contains("other rest days"), "{refusal}");

    target.user("local").erase().await.is(204);
    assert!(restore(&target, &export).await.contains("restored 3"));
}

#[tokio::test]
async fn an_export_does_not_bring_back_a_user_who_was_erased_since() {
    let mut daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    let export = daybit.cli(&["export"]).await;
    user.erase().await.is(204);

    let report = restore(&daybit, &export).await;
    assert!(report.contains("erased here since: 1"), "{report}");
    assert!(user.ledger().await.is_empty());

    // The export has a digest of the id, so another installation knows of the erasure too.
    let other = Daybit::start("").await;
    restore(&other, &daybit.cli(&["export"]).await).await;
    assert!(restore(&other, &export).await.contains("restored 0"));

    daybit
        .cli(&["import", "all.jsonl", "--include-erased"])
        .await;
    daybit.process.stop(Signal::SIGTERM);
    daybit.restart(NOW).await;
    user.state().await.has(json!({ "checked_today": true }));
}

#[tokio::test]
async fn every_part_goes_on_past_its_first_page() {
    let receiver = Receiver::new();
    let source = start_with("", &receiver).await;
    source.check_in_many(600).await;
    let user = source.user("42");
    for number in 0..600 {
        user.adjust(json!({ "points": 1, "source": number.to_string() }))
            .await
            .ok();
    }
    let export = source.cli(&["export"]).await;

    let target = Daybit::start("").await;
    restore(&target, &export).await;
    let removed = json!([{ "endpoint": "payouts", "waiting": 1200 }]);
    target
        .get("/v1/operations")
        .await
        .has(json!({ "webhooks": removed }));
    let totals = json_lines::<Value>(&export)
        .into_iter()
        .filter_map(|line| Some(line["installation"]["totals"].as_array()?.len()));
    assert_eq!(totals.sum::<usize>(), 601);
}
