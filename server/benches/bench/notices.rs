//! A million reminders that fall due together, and one that falls due alone.

use std::time::Instant;

use crate::crowd;
use crate::harness::*;

const USERS: usize = 1_000_000;

pub(crate) async fn million_users() {
    let (daybit, _redis) = Daybit::with_redis("notices.remind_at = '20:00'").await;
    crowd::check_in(&daybit, 0..USERS).await;
    let early_bird = daybit.user("early-bird");
    early_bird.check_in().await.is(201);
    early_bird
        .settings(json!({ "remind_at": "07:00" }))
        .await
        .ok();
    crowd::wait_for_work(&daybit, "catch_up").await;

    let started = Instant::now();
    daybit.at("2026-08-08T07:00:00Z").await;
    until("the lone reminder is in the feed", async || {
        let feed = daybit.get("/v1/events?type=reminder.due").await.ok();
        feed["events"][0]["user"] == "early-bird"
    })
    .await;
    println!(
        "A lone reminder took {} ms.\n",
        started.elapsed().as_millis()
    );

    let before = crowd::undisturbed(&daybit).await;
    daybit.at("2026-08-08T20:00:00Z").await;
    let during = crowd::beside_work(&daybit, "notices").await;
    let sent = format!(
        r#"daybit_notices_total{{type="reminder.due"}} {}"#,
        USERS + 1
    );
    daybit.get("/metrics").await.says(&sent);
    crowd::print_cost(&before, &during);
}
