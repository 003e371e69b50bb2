//! Ledgers too long to hold whole: exported as a stream, and restored in parts.

use std::ops::Range;

use futures_util::future::join_all;
use serde_json::Value;

use crate::harness::*;

/// Its line is over 2 MB, so `daybit import` sends it in parts.
const LONG: LongLedger = LongLedger {
    user: "long",
    length: 15_000,
};

const SHORT: LongLedger = LongLedger {
    user: "short",
    length: 30,
};

/// A user's line as text, with the events before every other field.
fn events_first(line: &Value) -> String {
    let others = other_fields(line);
    format!(r#"{{"events":{},{others}}}"#, line["events"])
}

fn events_last(line: &Value) -> String {
    let others = other_fields(line);
    format!(r#"{{{others},"events":{}}}"#, line["events"])
}

fn other_fields(line: &Value) -> String {
    let mut fields = Vec::new();
    for (name, value) in line.as_object().unwrap() {
        if name != "events" {
            fields.push(format!(r#""{name}":{value}"#));
        }
    }
    fields.join(",")
}

fn whole_export(lines: &[String]) -> String {
    let first = json!({ "daybit_export": 1 });
    let last = json!({ "end": lines.len() });
    format!("{first}\n{}\n{last}\n", lines.join("\n"))
}

/// A failure would print megabytes, so this shows only where they part.
#[track_caller]
fn assert_same_export(found: &str, wanted: &str) {
    let (found, wanted) = (exported_users(found), exported_users(wanted));
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(&wanted) {
        assert_eq!(other_fields(found), other_fields(wanted));

        let wanted = wanted["events"].as_array().unwrap();
        let found = found["events"].as_array().unwrap();
        for (found, wanted) in found.iter().zip(wanted) {
            assert_eq!(found, wanted);
        }
        assert_eq!(found.len(), wanted.len());
    }
}

async fn assert_empty(daybit: &Api) {
    assert!(daybit.all_events("/v1/events").await.is_empty());
    assert!(daybit.listed_users("").await.is_empty());
}

#[tokio::test]
async fn a_long_line_is_restored_among_short_ones_and_exported_again() {
    let daybit = Daybit::start("").await;
    let before = LongLedger {
        user: "before",
        length: 2,
    };
    let export = whole_export(&[before, LONG, SHORT].map(|ledger| events_last(&ledger.line())));
    assert!(export.len() > 2 << 20);
    let file = daybit.file("all.jsonl", &export);

    let dry_run = daybit.cli(&["import", file, "--dry-run"]).await;
    assert!(dry_run.contains("restored 3"), "{dry_run}");
    assert_empty(&daybit).await;

    let first = daybit.cli(&["import", file]).await;
    assert!(first.contains("restored 3, existing 0"), "{first}");
    let again = daybit.cli(&["import", file]).await;
    assert!(again.contains("restored 0, existing 3"), "{again}");

    assert_same_export(&daybit.cli(&["export"]).await, &export);
    daybit.cli(&["verify"]).await;

    daybit.user("long").import("2026-08-01").await.ok();
    let table = daybit.cli(&["export", "--format", "csv"]).await;
    assert!(
        table.contains(r#""long","2026-08-01","checked""#),
        "{table}"
    );
}

#[tokio::test]
async fn a_long_line_may_have_its_events_before_its_user() {
    let daybit = Daybit::start("").await;
    let mut line = LONG.line();
    // Text that looks like the end of the list, to a reader who does not know JSON's strings.
    line["events"][7]["reason"] = r#"\"}],"user":"other"}\"#.into();

    let export = whole_export(&[events_first(&line), events_first(&SHORT.line())]);
    let file = daybit.file("all.jsonl", &export);
    daybit.cli(&["import", file]).await;
    assert_same_export(&daybit.cli(&["export"]).await, &export);
}

#[tokio::test]
async fn a_fault_at_the_end_of_a_long_line_restores_nobody() {
    let daybit = Daybit::start("").await;
    let short = events_last(&SHORT.line());

    let mut line = LONG.line();
    line["events"][LONG.length - 1]["user"] = "other".into();
    let foreign_event = whole_export(&[short.clone(), events_last(&line)]);
    let mut cut_short = whole_export(&[short, events_last(&LONG.line())]);
    cut_short.truncate(cut_short.len() - 100);

    for (broken, named) in [(foreign_event, "another user's"), (cut_short, "line 3")] {
        let file = daybit.file("broken.jsonl", broken);
        let refusal = daybit.cli_refusal(&["import", file]).await;
        assert!(refusal.contains(named), "{refusal}");
        assert!(refusal.contains("nothing was restored"), "{refusal}");
        assert_empty(&daybit).await;
    }
}

#[tokio::test]
async fn twelve_exports_at_once_are_streamed_whole_and_keep_nobody_out() {
    let daybit = Daybit::start("").await;
    let ledger = LongLedger {
        user: "long",
        length: 5000,
    };
    let line = ledger.line().to_string();
    daybit
        .cli(&["import", daybit.file("one.jsonl", &line)])
        .await;

    let user = daybit.user("long");
    let other = daybit.user("other");
    let exports = join_all((0..12).map(|_| user.get("/export")));
    let (exports, check_in) = tokio::join!(exports, other.check_in());

    check_in.is(201);
    assert_same_export(&exports[0].text, &line);
    for export in &exports {
        assert_eq!(export.header("content-length"), "");
        assert!(export.text == exports[0].text, "{:?}", export.status);
    }
}

#[tokio::test]
async fn a_line_restored_under_another_id_keeps_its_events() {
    let daybit = Daybit::start("").await;
    let original = daybit.user("original");
    original.daily("2026-08-05..2026-08-07").await;
    original.adjust(json!({ "cards": 1 })).await.ok();
    let line = original.get("/export").await.text;

    let renamed = line.replace(r#""original""#, r#""copy""#);
    let file = daybit.file("copy.jsonl", &renamed);
    daybit.cli(&["import", file]).await;
    let copy = daybit.user("copy");
    assert_same_export(&copy.get("/export").await.text, &renamed);
    assert_same_export(&original.get("/export").await.text, &line);
    daybit.cli(&["verify"]).await;

    original.erase().await.is(204);
    assert_eq!(copy.ledger().await.len(), 4);
    daybit.cli(&["verify"]).await;
}

/// Some of `SHORT`'s events, as the body of an upload.
fn part(upload: &str, indexes: Range<usize>) -> Value {
    json!({
        "upload": upload,
        "user": SHORT.user,
        "first": indexes.start,
        "events": SHORT.events(indexes),
    })
}

async fn send_part(daybit: &Api, part: Value) -> Reply {
    daybit.send("POST /v1/restore/events", part).await
}

async fn finish(daybit: &Api, upload: &str, ledger: LongLedger) -> Reply {
    let restore = json!({
        "users": [ledger.line_without_events()],
        "upload": { "id": upload, "events": ledger.length },
    });
    daybit.send("POST /v1/restore", restore).await
}

#[tokio::test]
async fn parts_may_come_twice_and_in_any_order_and_fire_no_webhooks() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let daybit = Daybit::start(&receiver.config()).await;
    let upload = "签到 ".to_string() + &"x".repeat(61);

    for indexes in [20..30, 0..10, 10..20, 0..10] {
        send_part(&daybit, part(&upload, indexes)).await.is(204);
    }
    assert_empty(&daybit).await;

    let first = finish(&daybit, &upload, SHORT).await;
    first.has(json!({ "restored": 1, "existing": 0 }));
    // As when the answer was lost.
    let again = finish(&daybit, &upload, SHORT).await;
    again.has(json!({ "restored": 0, "existing": 1 }));

    assert_eq!(daybit.all_events("/v1/events").await, SHORT.events(0..30));
    daybit.cli(&["verify"]).await;
    daybit.user(SHORT.user).check_in().await.is(201);
    assert_eq!(texts(&receiver.events(1).await, "type"), ["day.checked"]);
}

#[tokio::test]
async fn nothing_is_restored_while_a_part_is_missing() {
    let daybit = Daybit::start("").await;
    let refused = async |upload, ledger| {
        let reply = finish(&daybit, upload, ledger).await;
        reply.refused(400, "invalid_request");
        assert_empty(&daybit).await;
    };
    refused("never begun", SHORT).await;

    send_part(&daybit, part("a", 0..10)).await.is(204);
    send_part(&daybit, part("a", 20..30)).await.is(204);
    refused("a", SHORT).await;

    // Neither another upload nor a dry run fills the gap.
    send_part(&daybit, part("b", 10..20)).await.is(204);
    let mut dry_run = part("a", 10..20);
    dry_run["dry_run"] = true.into();
    send_part(&daybit, dry_run).await.is(204);
    refused("a", SHORT).await;

    // Nor do events beyond the end, though they make the number right.
    send_part(&daybit, part("c", 0..10)).await.is(204);
    send_part(&daybit, part("c", 20..40)).await.is(204);
    refused("c", SHORT).await;

    send_part(&daybit, part("a", 10..20)).await.is(204);
    let other_user = LongLedger {
        user: "other",
        ..SHORT
    };
    refused("a", other_user).await;

    finish(&daybit, "a", SHORT).await.is(200);
    assert_eq!(daybit.user(SHORT.user).ledger().await, SHORT.events(0..30));
}

#[tokio::test]
async fn an_upload_overwrites_nobody() {
    let daybit = Daybit::start("").await;
    let user = daybit.user(SHORT.user);
    user.check_in().await.is(201);

    send_part(&daybit, part("a", 0..30)).await.is(204);
    let restore = finish(&daybit, "a", SHORT).await;
    restore.has(json!({ "restored": 0, "conflicts": [SHORT.user] }));

    user.ledger_has(json!([{ "type": "day.checked" }])).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn an_erasure_takes_the_users_waiting_parts_and_nobody_elses() {
    let daybit = Daybit::start("").await;
    let database = daybit.database();
    let user = daybit.user(SHORT.user);
    let others_part = json!({
        "upload": "a",
        "user": LONG.user,
        "first": 0,
        "events": LONG.events(0..10),
    });
    send_part(&daybit, others_part).await.is(204);

    // Nothing else is stored about them.
    send_part(&daybit, part("a", 0..10)).await.is(204);
    user.erase().await.is(204);
    assert_eq!(database.count("uploads").await, 1);

    user.check_in().await.is(201);
    send_part(&daybit, part("a", 0..10)).await.is(204);
    user.erase().await.is(204);
    assert_eq!(database.count("uploads").await, 1);
    assert_eq!(database.count("uploads WHERE user_id = 'long'").await, 1);
}

#[tokio::test]
async fn abandoned_parts_go_after_a_day_even_while_redis_is_down() {
    let (daybit, mut redis) = Daybit::with_redis("").await;
    send_part(&daybit, part("old", 0..10)).await.is(204);
    send_part(&daybit, part("old", 10..20)).await.is(204);
    send_part(&daybit, part("new", 0..10)).await.is(204);
    redis.process.kill();

    let database = daybit.database();
    let age = "UPDATE uploads SET uploaded_at = uploaded_at - 86400001 WHERE upload = 'old'";
    database.run(age).await;
    until("they have gone", async || {
        database.count("uploads").await == 1
    })
    .await;
    assert_eq!(database.count("uploads WHERE upload = 'new'").await, 1);
}

#[tokio::test]
async fn an_upload_needs_the_api_key_and_sound_parts() {
    let daybit = Daybit::start("").await;
    let token = daybit.user(SHORT.user).token().await;
    let request = daybit.request("POST /v1/restore/events").bearer_auth(token);
    Reply::to(request.json(&part("a", 0..30)))
        .await
        .refused(403, "forbidden");

    for (field, value) in [
        ("/upload", json!("x".repeat(65))),
        ("/upload", json!("\0")),
        ("/first", json!(-1)),
        ("/first", json!(u64::MAX)),
        ("/user", json!("other")),
        ("/events/29/id", json!("not an id")),
        ("/events/29/version", json!(2)),
    ] {
        let mut broken = part("a", 0..30);
        *broken.pointer_mut(field).unwrap() = value;
        let reply = send_part(&daybit, broken).await;
        assert_eq!(reply.status, Some(400), "{field}: {}", reply.text);
    }

    send_part(&daybit, part("a", 0..30)).await.is(204);
    let alone = SHORT.line_without_events();
    let other = LONG.line_without_events();
    for users in [json!([]), json!([alone, other]), json!([SHORT.line()])] {
        let restore = json!({ "users": users, "upload": { "id": "a", "events": 30 } });
        let reply = daybit.send("POST /v1/restore", restore).await;
        reply.refused(400, "invalid_request");
    }
    assert_empty(&daybit).await;
}

#[tokio::test]
async fn a_user_who_is_being_restored_holds_up_nobody_else() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(2).await;
    let begin_restore = "UPDATE users SET is_restoring = 1 WHERE user_id = '0'";
    daybit.database().run(begin_restore).await;

    let adjustment = json!({ "points": 1 });
    daybit
        .user("0")
        .adjust(adjustment)
        .await
        .is(503)
        .says("being restored");
    daybit
        .get("/v1/export")
        .await
        .has(json!({ "users": [{ "user": "1" }], "left_out": [{ "user": "0" }] }));
    daybit.import_many(2, "2026-08-06").await;
    daybit
        .user("1")
        .state()
        .await
        .has(json!({ "streak": { "current": 2 } }));
}
