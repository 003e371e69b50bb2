//! Compares a server with the recorded answers. It may add fields, but not drop or change any.

use serde_json::Value;

use super::answers::{Answers, Exchange, index_of};
use super::changelog;
use crate::harness::{
    Api, Daybit, KEY, Receiver, Reply, exported_users, holds, json, json_lines, until,
};

/// Every comparison that changes nothing.
pub(crate) async fn all_reads(daybit: &Daybit, answers: &Answers) {
    reads(daybit, answers).await;
    ledgers(daybit, answers).await;
    exports(daybit, answers).await;
    feed(daybit, answers).await;
    cursors(daybit, answers).await;
    daybit.cli(&["verify"]).await;
}

pub(crate) async fn reads(daybit: &Api, answers: &Answers) {
    for exchange in &answers.reads {
        // A figure is refused while Redis is being filled, which takes long on a busy machine.
        if exchange.route.starts_with("GET /v1/stats/") {
            let path = exchange.route.trim_start_matches("GET ");
            daybit.figure(path).await;
        }
        repeat(daybit, exchange).await;
    }
}

/// This changes users, so no other comparison holds after it.
pub(crate) async fn writes(daybit: &Api, answers: &Answers) {
    for exchange in &answers.writes {
        repeat(daybit, exchange).await;
    }
    let feed = daybit.all_events("/v1/events").await;
    assert_same_for_each_user(&feed[answers.feed.len()..], &answers.new_events);
}

pub(crate) async fn ledgers(daybit: &Api, answers: &Answers) {
    for line in answers.users() {
        let user = daybit.user(line["user"].as_str().unwrap());
        assert_same(&user.ledger().await, line["events"].as_array().unwrap());
    }
}

pub(crate) async fn exports(daybit: &Daybit, answers: &Answers) {
    let export = daybit.cli(&["export"]).await;
    assert_same(&exported_users(&export), &exported_users(&answers.export));
    let found = exported_versions(&export);
    for mut version in exported_versions(&answers.export) {
        changelog::rename_points(&mut version["keys"]);
        assert!(
            found.iter().any(|found| holds(found, &version)),
            "{version}"
        );
    }
    for line in answers.users() {
        let user = daybit.user(line["user"].as_str().unwrap());
        user.get("/export").await.is(200).has(line);
    }
}

fn exported_versions(export: &str) -> Vec<Value> {
    let lines: Vec<Value> = json_lines(export);
    let rules = lines.iter().find_map(|line| line["rules"].as_array());
    rules.cloned().unwrap_or_default()
}
pub(crate) async fn feed(daybit: &Api, answers: &Answers) {
    assert_same_feed(&daybit.all_events("/v1/events").await, answers);
}

/// Format 1's events can be filtered as new ones can.
pub(crate) async fn filters(daybit: &Api) {
    let mut wanted = daybit.all_events("/v1/events").await;
    for from in ["2026-05-12T08:00:00Z", "2026-07-30T12:00:00Z"] {
        wanted.retain(|event| event["at"].as_str().unwrap() >= from);
        let query = format!("from={from}&limit=1000");
        assert_same(&daybit.filtered_events(&query).await, &wanted);
    }

    wanted.retain(|event| event["type"] == "day.made_up" || event["type"] == "user.erased");
    let query = "from=2026-07-30T12:00:00Z&type=day.made_up,user.erased&limit=2";
    assert_same(&daybit.filtered_events(query).await, &wanted);
}

/// The first release had no such list, but it gave every state that the list holds.
pub(crate) async fn user_list(daybit: &Api, answers: &Answers) {
    let mut states = Vec::new();
    for id in answers.user_ids() {
        states.push(daybit.user(&id).state().await.ok());
    }
    assert_eq!(daybit.listed_users("limit=4").await, states);

    let selects = async |query, is_selected: fn(&Value) -> bool| {
        let wanted: Vec<_> = states.iter().filter(|state| is_selected(state)).collect();
        assert!(!wanted.is_empty(), "{query}");
        assert_eq!(json!(daybit.listed_users(query).await), json!(wanted));
    };
    selects("checked_today=true", |state| state["checked_today"] == true).await;
    selects("checked_today=false", |state| {
        state["checked_today"] == false
    })
    .await;
    selects("name=OWL", |state| state["name"] == "Night owl").await;
    selects("min_streak=2", |state| {
        state["streak"]["current"].as_u64() >= Some(2)
    })
    .await;
}

pub(crate) async fn cursors(daybit: &Api, answers: &Answers) {
    for reader in &answers.progress.cursors {
        let events = daybit.all_events(&reader.path).await;
        let unseen = &events[index_of(&events, &reader.last_seen) + 1..];
        assert!(!unseen.is_empty());

        let path = format!("{}?limit=1000&after={}", reader.path, reader.cursor);
        let page = daybit.get(&path).await.ok();
        assert_eq!(page["events"].as_array().unwrap(), unseen, "{path}");
    }
}

/// `receiver` must be listening.
pub(crate) async fn webhooks(daybit: &Api, receiver: &Receiver, answers: &Answers) {
    until("no webhook waits", async || {
        daybit.get("/v1/operations").await.json["webhooks"][0]["waiting"] == 0
    })
    .await;
    // An event waits until the receiver has answered, so all that will arrive is there.
    let arrived = receiver.events(0).await;
    assert_same_for_each_user(&arrived, &answers.waiting_webhooks());
}

pub(super) async fn repeat(daybit: &Api, exchange: &Exchange) {
    let credential = exchange.token.as_deref().unwrap_or(KEY);
    let mut request = daybit.request(&exchange.route).bearer_auth(credential);
    if let Some(key) = &exchange.idempotency_key {
        request = request.header("Idempotency-Key", key);
    }
    if let Some(body) = &exchange.body {
        request = request.json(body);
    }
    let reply = Reply::to(request).await;
    assert!(
        holds(&reply.json, &exchange.answer),
        "{}\nwanted {}\nfound {}",
        exchange.route,
        exchange.answer,
        reply.text
    );
    reply.is(exchange.status);
}

#[track_caller]
fn assert_same_feed(feed: &[Value], answers: &Answers) {
    let last_in_sql = &answers.progress.last_event_in_sql;
    let in_sql = index_of(feed, last_in_sql) + 1;
    assert_same(&feed[..in_sql], &answers.feed[..in_sql]);
    // The shards' outboxes may be taken in any order.
    assert_same_for_each_user(&feed[in_sql..], &answers.feed[in_sql..]);
}

#[track_caller]
fn assert_same(found: &[Value], wanted: &[Value]) {
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(holds(found, wanted), "wanted {wanted}\nfound {found}");
    }
    assert_eq!(found.len(), wanted.len());
}

/// Only one user's events have an order among themselves.
#[track_caller]
pub(super) fn assert_same_for_each_user(found: &[Value], wanted: &[Value]) {
    assert_same(&sorted_by_user(found), &sorted_by_user(wanted));
}

fn sorted_by_user(events: &[Value]) -> Vec<Value> {
    let mut events = events.to_vec();
    events.sort_by_key(|event| event["user"].to_string());
    events
}
