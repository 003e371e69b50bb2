//! Moving over from the usual recipe.

use crate::harness::*;

async fn old_app(bits: &[(&str, u32)]) -> RedisServer {
    let redis = RedisServer::start(&[]).await;
    bits.iter()
        .for_each(|(key, bit)| redis.run(&["SETBIT", key, &bit.to_string(), "1"]));
    redis
}

#[tokio::test]
async fn each_common_key_layout_is_read_and_nothing_is_written() {
    let daybit = Daybit::start("").await;
    let old = old_app(&[
        ("user:a:signin:2026-07", 30),
        ("checkin:b:2026-07", 30),
        ("signin:user:c:1:202607", 30),
        ("y[{d}]:2026", 211),
    ])
    .await;
    let before = old.changes();
    for (pattern, user) in [
        ("user:{user}:signin:{YYYY}-{MM}", "a"),
        ("checkin:{user}:{YYYY}-{MM}", "b"),
        ("signin:user:{user}:{YYYY}{MM}", "c:1"),
        ("y[{{user}}]:{YYYY}", "d"),
    ] {
        assert!(
            daybit
                .cli(&[
                    "import",
                    "--from-redis",
                    &old.url(),
                    "--pattern",
                    pattern,
                    "--colons-in-ids"
                ])
                .await
                .starts_with("added 1,")
        );
        daybit
            .user(user)
            .state()
            .await
            .has(json!({ "last_checked": "2026-07-31", "points": 0 }));
    }
    assert_eq!(old.changes(), before);
    assert!(
        daybit
            .cli_refusal(&[
                "import",
                "--from-redis",
                &old.url(),
                "--pattern",
                "x:{user}:{YYYY}"
            ])
            .await
            .contains("no key fits")
    );
}

#[tokio::test]
async fn an_impossible_bit_hints_at_the_first_bit() {
    let daybit = Daybit::start("").await;
    let old = old_app(&[("s:1:202602", 1), ("s:1:202602", 28), ("s:1:202603", 1)]).await;
    let import = [
        "import",
        "--from-redis",
        &old.url(),
        "--pattern",
        "s:{user}:{YYYY}{MM}",
    ];
    let refusal = daybit.cli_refusal(&import).await;
    assert!(
        refusal.contains("s:1:202602: bit 28 would be day 29 of 2026-02")
            && refusal.contains("--first-bit 1"),
        "{refusal}"
    );
    daybit
        .user("1")
        .state()
        .await
        .has(json!({ "streak": { "total": 0 } }));

    daybit
        .cli(&[&import[..], &["--first-bit", "1"]].concat())
        .await;
    daybit
        .user("1")
        .get("?month=2026-02")
        .await
        .has(json!({ "month": { "checked": [1, 28] }, "streak": { "longest": 2 } }));
    old.run::<()>(&["SET", "s:count:1:202603", "7"]);
    assert!(
        daybit
            .cli_refusal(&import)
            .await
            .contains("s:count:1:202603: it may be another kind of key")
    );
    old.run::<()>(&["LPUSH", "s:2:202602", "not a bitmap"]);
    assert!(
        daybit
            .cli_refusal(&[&import[..], &["--first-bit", "1"]].concat())
            .await
            .contains("s:2:202602: ")
    );
}
