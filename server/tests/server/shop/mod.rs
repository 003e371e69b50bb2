//! Stock, codes and draws.

mod codes;
mod draws;
mod stock;
mod undos;

use crate::harness::*;

async fn with_points(daybit: &Api, id: &str, points: i64) -> User {
    let user = daybit.user(id);
    user.adjust(json!({ "points": points })).await.ok();
    user
}

async fn add_codes(daybit: &Api, item: &str, codes: &[impl serde::Serialize]) -> Reply {
    let route = format!("POST /v1/items/{item}/codes");
    daybit.send(&route, json!({ "codes": codes })).await
}
