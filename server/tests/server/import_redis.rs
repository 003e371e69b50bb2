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
        let flags = ["--pattern", pattern, "--colons-in-ids"];
        let report = daybit.cli(&[import, flags].concat()).await;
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
async fn an_impossible_bit_hints_at_the_first_bit() {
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

    let refusal = daybit.cli_refusal(&import).await;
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
    let refusal = daybit.cli_refusal(&import).await;
    assert!(refusal.contains("s:count:1:202603: it may be another kind of key"));

    old.run::<()>(&["LPUSH", "s:2:202602", "not a bitmap"]);
    let refusal = daybit.cli_refusal(&import_from_bit_1).await;
    assert!(refusal.contains("s:2:202602: "));
}
