//! Export, restore and verify.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::harness::*;

const RULES: &str = "freezes.earn_every = 2\n";
const VERSION_1: &str = include_str!("export-1.jsonl");

async fn populated() -> (Daybit, RedisServer) {
    let (daybit, redis) = Daybit::with_redis(RULES).await;
    let user = daybit.user("=cmd|' 1");
    daybit.noon("2026-03-01").await;
    user.settings(json!({ "name": "@早起", "zone": "Europe/Rome", "day_start": "02:30" }))
        .await
        .ok();
    user.daily("2026-03-01..2026-03-02 2026-03-04 2026-08-05 2026-08-07")
        .await;
    user.make_up("2026-08-06").await.ok();
    user.correct("2026-03-01", "missed").await.ok();
    user.adjust(json!({ "cards": 3 })).await.ok();

    daybit
        .import_many(250, "2026-05-30..2026-06-02 2026-08-01")
        .await;
    daybit.cli(&["archive"]).await;
    (daybit, redis)
}

#[tokio::test]
async fn an_export_restores_everything_and_fires_no_webhooks() {
    let (source, _redis) = populated().await;
    let export = source.cli(&["export"]).await;
    let receiver = Receiver::new();
    receiver.listen().await;
    let target = Daybit::start(&(RULES.to_string() + &receiver.config())).await;
    let file = target.file("all.jsonl", &export);

    let dry_run = target.cli(&["import", file, "--dry-run"]).await;
    assert!(dry_run.contains("restored 251"));
    let first = target.cli(&["import", file]).await;
    assert!(first.contains("restored 251, existing 0"));
    let again = target.cli(&["import", file]).await;
    assert!(again.contains("restored 0, existing 251"));

    assert_eq!(target.cli(&["export"]).await, export);
    for path in [
        "/v1/users/%3Dcmd%7C'%201?month=2026-03",
        "/v1/stats/days?from=2026-03-01&to=2026-08-07",
        "/v1/leaderboard?by=points",
    ] {
        assert_eq!(target.get(path).await.ok(), source.get(path).await.ok());
    }
    target.cli(&["verify"]).await;

    target.user("7").check_in().await.is(201);
    assert_eq!(texts(&receiver.events(1).await, "type"), ["day.checked"]);
    let refusal = target.cli_refusal(&["import", file]).await;
    assert!(refusal.contains("7 is here already"));
}

#[tokio::test]
async fn an_export_of_version_1_still_restores() {
    let daybit = Daybit::start("").await;
    let file = daybit.file("all.jsonl", VERSION_1);
    daybit.cli(&["import", file]).await;
    daybit.user("42").state().await.has(json!({
        "name": "A",
        "zone": "Asia/Shanghai",
        "points": 10,
        "make_ups_left": 2,
        "month": { "checked": [6, 7], "made_up": [6] },
    }));
    assert_eq!(daybit.user("42").ledger().await.len(), 2);

    let (without_end, _) = VERSION_1.rsplit_once("{\"end\"").unwrap();
    let version_2 = VERSION_1.replace("\"daybit_export\":1", "\"daybit_export\":2");
    for (broken, named) in [
        (without_end.to_string(), "cut short"),
        (version_2, "newer daybit"),
        (VERSION_1.replace("[6,7]", "[6,32]"), "does not exist"),
        (VERSION_1.replace("\"months\"", "months"), "line 2"),
    ] {
        let file = daybit.file("broken.jsonl", broken);
        let refusal = daybit.cli_refusal(&["import", file]).await;
        assert!(refusal.contains(named), "{refusal}");
        assert!(refusal.contains("nothing was restored"), "{refusal}");
    }
}

/// Puts an odd value in place of a random leaf.
fn mutate(value: &mut Value, dice: &mut StdRng) {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    let pick = dice.random_range(0..children.len().max(1));
    if let Some(child) = children.into_iter().nth(pick) {
        return mutate(child, dice);
    }

    let odd = match value {
        Value::Number(_) => json!([0, -1, 31, 32, 20_000, u32::MAX, i64::MAX, i64::MIN]),
        Value::String(text) if text.len() == "YYYY-MM".len() => {
            json!(["1970-01", "2026-07", "2026-09", "9999-12"])
        }
        _ => json!([
            "1970-01-01",
            "2026-08-08",
            "9999-12-31",
            "\0",
            "",
            null,
            [31],
            [0]
        ]),
    };
    *value = odd[dice.random_range(0..odd.as_array().unwrap().len())].clone();
}

#[tokio::test]
async fn a_mangled_export_is_refused_or_makes_a_user_who_works() {
    let daybit = Daybit::start("").await;
    let mut dice = StdRng::seed_from_u64(5);
    let original = VERSION_1.lines().nth(1).unwrap();
    let mut accepted = 0;

    for number in 0..400 {
        let renamed = original
            .replace("\"42\"", &format!("\"u{number}\""))
            .replace("evt_", &format!("e{number}_"));
        let mut export: Value = serde_json::from_str(&renamed).unwrap();
        for _ in 0..dice.random_range(1..3) {
            mutate(&mut export, &mut dice);
        }

        let restored = daybit
            .send("POST /v1/restore", json!({ "users": [export] }))
            .await;
        if restored.status != Some(200) {
            restored.refused(400, "invalid_request");
            continue;
        }

        let user = daybit.user(export["user"].as_str().unwrap());
        user.check_in().await.ok();
        user.get("/export").await.ok();
        Reply::to(daybit.request("GET /").bearer_auth(user.token().await))
            .await
            .is(200);
        user.erase().await.is(204);
        accepted += 1;
    }

    assert!(accepted > 30, "{accepted}");
}

#[tokio::test]
async fn the_csv_form_holds_no_formula_and_imports_again() {
    let (source, _redis) = populated().await;
    let target = Daybit::start("").await;

    let table = source.cli(&["export", "--format", "csv"]).await;
    assert!(
        table.contains(r#""'=cmd|' 1","2026-03-03","frozen","Europe/Rome","'@早起""#),
        "{table}"
    );

    let file = target.file("days.csv", table);
    target.cli(&["import", file]).await;
    target
        .user("=cmd|' 1")
        .state()
        .await
        .has(json!({ "zone": "Europe/Rome", "streak": { "total": 5 } }));
}

#[tokio::test]
async fn verify_names_each_user_who_differs() {
    let (daybit, redis) = populated().await;
    let report = daybit.cli(&["verify"]).await;
    assert!(report.contains("251 users; 0 differ"));

    // Each user is damaged in another way. The count of the first's bitmap stays right.
    let month = redis.key("*:m:2026-08:1");
    redis.run::<()>(&["SETBIT", &month, "0", "0"]);
    redis.run::<()>(&["SETBIT", &month, "3", "1"]);
    let damage = "
        DELETE FROM events WHERE kind = 5;
        DELETE FROM users WHERE user_id = '2';
        UPDATE users SET record = SUBSTR(record, 1, 5) WHERE user_id = '3'";
    daybit.database().run(damage).await;

    let refusal = daybit.cli_refusal(&["export"]).await;
    assert!(refusal.contains("user `3` cannot be exported"), "{refusal}");
    let lost = daybit.file("3.jsonl", VERSION_1.replace("\"42\"", "\"3\""));
    let refusal = daybit.cli_refusal(&["import", lost]).await;
    assert!(refusal.contains("in conflict 1"));

    let report = daybit.cli_refusal(&["verify"]).await;
    for line in [
        "1: the record or a month's bitmap in Redis differs",
        "2: Redis has the key",
        "3: the database holds damaged data",
        "=cmd|' 1: the ledger adds up to",
    ] {
        assert!(
            report.lines().any(|found| found.starts_with(line)),
            "{line}\n{report}"
        );
    }
    assert!(report.contains("4 differ"), "{report}");

    daybit.user("3").erase().await.is(204);
    daybit.cli(&["verify", "--repair"]).await;
    daybit.cli(&["verify"]).await;
}
