//! Balances that users bring from another system.

use super::{books_on, open};
use crate::harness::*;

const CONFIG: &str = "
points_expire = { after_years = 1 }
items.pin = {}
items.voucher = { codes = true }
";

#[tokio::test]
async fn an_opening_balance_is_added_once_with_its_age() {
    let daybit = Daybit::start(CONFIG).await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    let opening =
        json!({ "points": 1000, "cards": 1, "items": { "pin": 2 }, "earned_on": "2025-03-01" });
    let dry_run = json!({ "users": [{ "user": "42", "opening": opening }], "dry_run": true });
    let added = json!({ "openings": { "added": 1, "existing": 0, "rejected": [] } });
    daybit
        .send("POST /v1/import", dry_run)
        .await
        .has(added.clone());
    open(&daybit, "42", opening).await.has(added);
    let again = open(&daybit, "42", json!({ "points": 5 })).await;
    again.has(json!({ "openings": { "added": 0, "existing": 1 } }));

    user.state().await.has(json!({
        "points": 1010, "cards": 1, "items": { "pin": 2 },
        "expiring": { "points": 1000, "on": "2026-12-31" },
    }));
    user.ledger_has(json!([{}, { "type": "balance.opened", "earned_on": "2025-03-01" }]))
        .await;

    let target = Daybit::start("").await;
    let export = daybit.cli(&["export"]).await;
    target
        .cli(&["import", target.file("all.jsonl", export)])
        .await;
    let after_restore = open(&target, "42", json!({ "points": 5 })).await;
    after_restore.has(json!({ "openings": { "existing": 1 } }));
}

#[tokio::test]
async fn points_that_are_too_old_expire_as_they_arrive() {
    let daybit = Daybit::start(CONFIG).await;
    let opening = json!({ "points": 70, "earned_on": "2024-12-31" });
    open(&daybit, "42", opening).await.ok();
    let events = json!([{ "points": 70 }, { "type": "points.expired", "points": -70 }]);
    daybit.user("42").ledger_has(events).await;
    let outstanding = json!({ "outstanding": { "points": 0 } });
    books_on(&daybit, "2026-08-07").await.has(outstanding);
}

#[tokio::test]
async fn a_bad_opening_balance_stores_nothing_of_the_request() {
    let daybit = Daybit::start(CONFIG).await;
    for (opening, words) in [
        (json!({ "points": -1 }), "below 0"),
        (
            json!({ "points": 1, "earned_on": "2027-01-01" }),
            "in the future",
        ),
        (json!({ "items": { "cap": 1 } }), "has no `cap`"),
        (json!({ "items": { "voucher": 1 } }), "needs a code"),
        (json!({ "points": 6 }), "two different opening balances"),
    ] {
        let good = json!({ "user": "42", "days": ["2026-08-01"], "opening": { "points": 5 } });
        let import = json!({ "users": [good, { "user": "42", "opening": opening }] });
        let refused = daybit.send("POST /v1/import", import).await;
        refused.refused(400, "invalid_request").says(words);
    }
    daybit.user("42").ledger_has(json!([])).await;
}
