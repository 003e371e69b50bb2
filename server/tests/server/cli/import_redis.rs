//! Moving over from the usual recipe.

use crate::harness::*;

fn set_bit(redis: &RedisServer, key: &str, offset: u32) {
    redis.run::<()>(&["SETBIT", key, &offset.to_string(), "1"]);
}

#[tokio::test]
async fn each_common_key_layout_is_read_and_nothing_is_written() {
    let daybit = Daybit::start("").await;
    let old = RedisServer::start(&[]).await;
    set_bit(&old, "user:a:signin:2026-07", 30);
    set_bit(&old, "checkin:b:2026-07", 30);
    set_bit(&old, "signin:user:c:1:202607", 30);
    set_bit(&old, "y[{d}]:2026", 211);
    let import = ["import", "--from-redis", &old.url()];
    let before = old.changes();

    for (pattern, user) in [
        ("user:{user}:signin:{YYYY}-{MM}", "a"),
        ("checkin:{user}:{YYYY}-{MM}", "b"),
        ("signin:user:{user}:{YYYY}{MM}", "c:1"),
        ("y[{{user}}]:{YYYY}", "d"),
    ] {
        let flags = ["--pattern", pattern, "--colons-in-ids", "--first-bit", "0"];
        let report = daybit.cli(&[&import[..], &flags].concat()).await;
        assert!(report.starts_with("added 1,"));
        daybit
            .user(user)
            .state()
            .await
            .has(json!({ "last_checked": "2026-07-31", "points": 0 }));
    }
    assert_eq!(old.changes(), before);

    let unfitting = [&import[..], &["--pattern", "x:{user}:{YYYY}"]].concat();
    let refusal = daybit.cli_refusal(&unfitting).await;
    assert!(refusal.contains("no key fits"));
}

#[tokio::test]
async fn bitmaps_that_may_count_from_1_are_asked_about() {
    let daybit = Daybit::start("").await;
    let old = RedisServer::start(&[]).await;
    set_bit(&old, "s:1:202602", 1);
    set_bit(&old, "s:1:202602", 28);
    set_bit(&old, "s:1:202603", 1);
    let import = [
        "import",
        "--from-redis",
        &old.url(),
        "--pattern",
        "s:{user}:{YYYY}{MM}",
    ];
    let import_from_bit_1 = [&import[..], &["--first-bit", "1"]].concat();

    let import_from_bit_0 = [&import[..], &["--first-bit", "0"]].concat();

    // Bit 28 of a February leaves only one answer.
    let question = daybit.cli_refusal(&import).await;
    assert!(question.contains("  --first-bit 1"), "{question}");
    assert!(!question.contains("--first-bit 0"), "{question}");
    let refusal = daybit.cli_refusal(&import_from_bit_0).await;
    assert!(
        refusal.contains("s:1:202602: bit 28 would be day 29 of 2026-02"),
        "{refusal}"
    );
    assert!(refusal.contains("--first-bit 1"), "{refusal}");
    daybit
        .user("1")
        .state()
        .await
        .has(json!({ "streak": { "total": 0 } }));

    daybit.cli(&import_from_bit_1).await;
    daybit
        .user("1")
        .get("?month=2026-02")
        .await
        .has(json!({ "month": { "checked": [1, 28] }, "streak": { "longest": 2 } }));

    old.run::<()>(&["SET", "s:count:1:202603", "7"]);
    let refusal = daybit.cli_refusal(&import_from_bit_1).await;
    assert!(refusal.contains("s:count:1:202603: it may be another kind of key"));

    old.run::<()>(&["LPUSH", "s:2:202602", "not a bitmap"]);
    let refusal = daybit.cli_refusal(&import_from_bit_1).await;
    assert!(refusal.contains("s:2:202602: "));
}

async fn checked_in_march(daybit: &Daybit, user: &str) -> serde_json::Value {
    let state = daybit.user(user).get("?month=2026-03").await.ok();
    state["month"]["checked"].clone()
}

#[tokio::test]
async fn keys_of_springs_default_serialiser_are_read_by_their_names() {
    let daybit = Daybit::start("").await;
    let old = RedisServer::start(&[]).await;
    let mut set_first_bit = redis::cmd("SETBIT");
    set_first_bit.arg(b"\xac\xed\x00\x05t\x00\x0d7:sign:202603");
    set_first_bit.arg(0).arg(1);
    set_first_bit.exec(&mut old.connection()).unwrap();

    let pattern = "{user}:sign:{YYYY}{MM}";
    let import = ["import", "--from-redis", &old.url(), "--pattern", pattern];
    daybit.cli(&import).await;
    assert_eq!(checked_in_march(&daybit, "7").await, json!([1]));
}

#[tokio::test]
async fn any_redis_a_key_for_each_day_has_user_ids_as_offsets() {
    let daybit = Daybit::start("").await;
    let old = RedisServer::start(&[]).await;
    set_bit(&old, "dau:20260301", 7);
    set_bit(&old, "dau:20260302", 7);
    set_bit(&old, "dau:20260302", 0);
    // Beyond the first round of reading.
    set_bit(&old, "dau:20260302", 40_000_001);
    let pattern = "dau:{YYYY}{MM}{DD}";
    let import = ["import", "--from-redis", &old.url(), "--pattern", pattern];

    assert!(daybit.cli(&import).await.starts_with("added 4,"));
    assert_eq!(checked_in_march(&daybit, "7").await, json!([1, 2]));
    assert_eq!(checked_in_march(&daybit, "0").await, json!([2]));
    assert_eq!(checked_in_march(&daybit, "40000001").await, json!([2]));

    old.run::<()>(&["PFADD", "dau:20260303", "7"]);
    old.run::<()>(&["INCRBY", "dau:20260304", "120"]);
    set_bit(&old, "dau:20260230", 7);
    let refusal = daybit.cli_refusal(&import).await;
    for fault in ["is a HyperLogLog", "is a counter", "names no day"] {
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[tokio::test]
async fn a_key_for_each_user_counts_from_the_first_day() {
    let daybit = Daybit::start("").await;
    let old = RedisServer::start(&[]).await;
    set_bit(&old, "sign_7", 2251);
    set_bit(&old, "sign_7", 2252);
    let import = [
        "import",
        "--from-redis",
        &old.url(),
        "--pattern",
        "sign_{user}",
    ];
    assert!(daybit.cli_refusal(&import).await.contains("--first-day"));

    let from_2020 = [&import[..], &["--first-day", "2020-01-01"]].concat();
    let question = daybit.cli_refusal(&from_2020).await;
    for answer in ["--first-bit 0", "--first-bit 1"] {
        assert!(question.contains(answer), "{question}");
    }
    assert_eq!(checked_in_march(&daybit, "7").await, json!([]));

    daybit
        .cli(&[&from_2020[..], &["--first-bit", "0"]].concat())
        .await;
    assert_eq!(checked_in_march(&daybit, "7").await, json!([1, 2]));
}
