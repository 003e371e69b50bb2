//! What an ordinary check-in costs in SQL, indexes included.

use serde_json::Value;

use crate::harness::*;

const USERS: usize = 200;
const DAYS: &str = "2026-06-19..2026-08-07";

/// Everyone checks in every day, each with the fields of `item`.
async fn assert_compact(item: Value) {
    let daybit = Daybit::start("").await;
    let mut items = vec![item; USERS];
    for (number, item) in items.iter_mut().enumerate() {
        // As long as a guest's, so that a ledger which repeated the id would show it.
        item["user"] = format!("guest-{number:032x}").into();
    }

    for day in days(DAYS) {
        daybit.noon(&day).await;
        let batch = json!({ "check_ins": items });
        daybit.send("POST /v1/check-ins", batch).await.is(200);
    }

    let database = daybit.database();
    let events = database.count("events").await;
    assert_eq!(events as usize, USERS * days(DAYS).len());

    let most = match database {
        Database::Sqlite(_) => 80.0,
        Database::Postgres(_) => 200.0,
    };
    let bytes = database.bytes_per_event().await;
    println!("{bytes:.1} bytes an event");
    assert!(bytes <= most, "{bytes:.1} bytes an event");
}

#[tokio::test]
async fn a_check_in_is_compact() {
    assert_compact(json!({})).await;
}

#[tokio::test]
async fn a_check_in_from_the_calendar_is_compact() {
    assert_compact(json!({ "source": "calendar" })).await;
}
