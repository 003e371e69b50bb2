//! What the first release stored still opens whole. README.md says what the sample holds.

pub(crate) mod answers;
pub(crate) mod compare;
pub(crate) mod conversion;
pub(crate) mod crowd;
mod files;
pub(crate) mod sample;
mod upgrade;

use answers::Answers;
use sample::{CLOCK, Sample};

use crate::harness::{Daybit, Receiver, holds, json};

#[tokio::test]
async fn users_boards_and_figures_read_as_they_did() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    compare::reads(&daybit, &sample.answers).await;
    compare::ledgers(&daybit, &sample.answers).await;
    compare::exports(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn the_feed_has_each_event_once_and_old_cursors_go_on() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    compare::feed(&daybit, &sample.answers).await;
    compare::cursors(&daybit, &sample.answers).await;
}

#[tokio::test]
async fn old_keys_replay_and_users_go_on_where_they_were() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    compare::writes(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn waiting_webhooks_arrive_once_each_and_in_order() {
    let sample = Sample::load().await;
    sample.receiver.listen().await;
    let daybit = sample.serve().await;
    compare::webhooks(&daybit, &sample.receiver, &sample.answers).await;
}

#[tokio::test]
async fn the_webhook_that_was_set_aside_can_be_sent_again() {
    let sample = Sample::load().await;
    sample.receiver.listen().await;
    let daybit = sample.serve().await;
    let progress = &sample.answers.progress;
    let waiting = progress.waiting_webhooks.len();
    sample.receiver.events(waiting).await;
    let failed = daybit.get("/v1/webhooks/failed").await;
    failed.has(json!({ "deliveries": [progress.set_aside] }));

    let event = &progress.set_aside["event"];
    daybit
        .send("POST /v1/webhooks/resend", json!({ "event": event["id"] }))
        .await
        .has(json!({ "queued": 1 }));
    let resent = &sample.receiver.events(waiting + 1).await[waiting];
    assert!(holds(resent, event), "wanted {event}\nfound {resent}");
    let failed = daybit.get("/v1/webhooks/failed").await;
    failed.has(json!({ "deliveries": [] }));
}

#[tokio::test]
async fn an_archive_pass_takes_the_old_months_and_changes_no_answer() {
    let sample = Sample::load().await;
    let daybit = sample.serve().await;
    // The restored user's May, and the March that a correction brought back.
    let pass = daybit.send("POST /v1/archive", json!({})).await;
    pass.has(json!({ "months_archived": 2, "users_left": 0 }));
    compare::reads(&daybit, &sample.answers).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn the_export_restores_into_an_empty_installation() {
    let daybit = Daybit::start(&sample::config(&Receiver::new())).await;
    daybit.at(CLOCK).await;
    let answers = Answers::on(daybit.database());
    let backup = daybit.file("backup.jsonl", &answers.export);
    daybit.cli(&["import", backup]).await;
    compare::reads(&daybit, &answers).await;
    compare::exports(&daybit, &answers).await;
    daybit.cli(&["verify"]).await;
}
