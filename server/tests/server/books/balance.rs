//! What was issued, less what was spent, is what users hold.

use super::books_on;
use crate::harness::*;

const TODAY: &str = "2026-08-07";

#[tokio::test]
async fn an_erasure_writes_off_every_balance_in_its_track() {
    let daybit = Daybit::start("items.pin = {}\ntracks.gym = {}").await;
    daybit.user("stays").check_in().await.is(201);
    let user = daybit.user("goes");
    let wallet = json!({ "points": 100, "cards": 2, "items": { "pin": 3 } });
    user.adjust(wallet.clone()).await.ok();
    user.track("gym").adjust(json!({ "freezes": 1 })).await.ok();
    daybit.noon("2026-08-08").await;
    user.erase().await.is(204);
    user.erase().await.is(204);

    books_on(&daybit, "2026-08-08").await.has(json!({
        "outstanding": { "points": 10, "cards": 0, "freezes": 0, "items": ABSENT },
        "days": [{ "causes": [
            { "cause": "user.erased", "track": "default", "spent": wallet },
            { "cause": "user.erased", "track": "gym", "spent": { "freezes": 1 } },
        ] }],
    }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_user_who_is_restored_after_their_erasure_is_outstanding_again() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.adjust(json!({ "points": 100 })).await.ok();
    let export = user.get("/export").await.ok();
    user.erase().await.is(204);
    let restore = json!({ "users": [export], "include_erased": true });
    daybit.send("POST /v1/restore", restore).await.ok();

    until("the books are balanced", async || {
        books_on(&daybit, TODAY).await.json["outstanding"]["points"] == 100
    })
    .await;
    let causes = json!([
        { "cause": "balance.adjusted" },
        { "cause": "carried_forward", "issued": { "points": 100 } },
        { "cause": "user.erased", "spent": { "points": 100 } },
    ]);
    let books = books_on(&daybit, TODAY).await;
    books.has(json!({ "days": [{ "causes": causes }] }));
}

#[tokio::test]
async fn what_a_damaged_user_held_is_written_off_with_them() {
    let daybit = Daybit::start("").await;
    daybit.check_in_many(2).await;
    let damage =
        "UPDATE users SET record = (SELECT dice_key FROM installation) WHERE user_id = '0'";
    daybit.database().run(damage).await;
    daybit.user("0").erase().await.is(204);
    until("the books are balanced", async || {
        books_on(&daybit, TODAY).await.json["outstanding"]["points"] == 10
    })
    .await;
}

#[tokio::test]
async fn verify_finds_totals_and_counts_that_are_off_and_repair_balances_them() {
    let config = "items.pin = { codes = true }\nrewards.daily = [{ points = 10, items.pin = 1 }]";
    let daybit = Daybit::start(config).await;
    let codes = json!({ "codes": ["A", "B", "C"] });
    daybit.send("POST /v1/items/pin/codes", codes).await.ok();
    daybit.check_in_many(2).await;
    let damage = "UPDATE turnover SET issued = 25 WHERE good = 'points';
                  UPDATE stock SET given = 0, unused_codes = 4";
    daybit.database().run(damage).await;

    let report = daybit.cli_refusal(&["verify"]).await;
    for words in [
        "points: the totals are off by +5",
        "items.pin: the count of those given is off by -2, and of unused codes by +3",
        "the books do not balance",
    ] {
        assert!(report.contains(words), "{report}");
    }
    let repaired = daybit.cli(&["verify", "--repair"]).await;
    assert!(repaired.contains("mended points:"), "{repaired}");
    daybit.cli(&["verify"]).await;
    let outstanding = json!({ "outstanding": { "points": 20 } });
    books_on(&daybit, TODAY).await.has(outstanding);
    let counts = json!({ "given": 2, "left": 1 });
    daybit.get("/v1/items/pin").await.has(counts);
}
