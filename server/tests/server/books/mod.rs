//! Expiry, opening balances, and the totals that have to agree with what users hold.

mod balance;
mod expiry;
mod openings;
mod undone_points;

use serde_json::Value;

use crate::harness::*;

/// The totals of one day, with what is outstanding.
async fn books_on(daybit: &Api, day: &str) -> Reply {
    let path = format!("/v1/stats/points?from={day}&to={day}");
    daybit.get(&path).await.is(200)
}

async fn open(daybit: &Api, user: &str, opening: Value) -> Reply {
    let users = [json!({ "user": user, "opening": opening })];
    daybit
        .send("POST /v1/import", json!({ "users": users }))
        .await
}
