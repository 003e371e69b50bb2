//! What long work does to the latency of check-ins.

use std::time::Instant;

use crate::backlog::catch_up;
use crate::crowd::{self, Newcomers};
use crate::databases::Kind;
use crate::harness::*;
use crate::import::{self, Size};

const IMPORTED: Size = Size {
    users: 10_000,
    days: 100,
};
const RESTORED: LongLedger = LongLedger {
    user: "long",
    length: 100_000,
};
const REMINDED: usize = 1_000_000;

pub(crate) async fn beside_long_work() {
    for kind in Kind::BOTH {
        println!("On {}:\n", kind.name());
        crowd::print_heading();
        import_restore_and_erase(kind).await;
        remind(kind).await;
    }
}

async fn import_restore_and_erase(kind: Kind) {
    let (daybit, _redis) = kind.serve().await;
    let newcomers = Newcomers::at(&daybit);

    let file = daybit.file("days.csv", import::csv(IMPORTED));
    let import = async {
        daybit.cli(&["import", file, "--zone", "UTC"]).await;
    };
    newcomers
        .print_cost("An import of a million rows", import)
        .await;

    let file = daybit.file("long.jsonl", RESTORED.line().to_string());
    let restore = async {
        daybit.cli(&["import", file]).await;
    };
    newcomers
        .print_cost("A restore of 100,000 events", restore)
        .await;

    let undo = async {
        let first = &RESTORED.events(0..1)[0];
        daybit
            .user(RESTORED.user)
            .undo(json!({ "event": first["id"] }))
            .await
            .ok();
    };
    newcomers.print_cost("An undo of the first", undo).await;

    let merge = async {
        daybit.user("merged").merge(RESTORED.user).await.ok();
    };
    newcomers.print_cost("Their merge", merge).await;

    let erase = async {
        daybit.user("merged").erase().await.is(204);
    };
    newcomers.print_cost("Their erasure", erase).await;
}

async fn remind(kind: Kind) {
    let redis = RedisServer::start(&[]).await;
    let config = "notices.remind_at = '20:00'";
    let daybit = kind.setup(config, &redis.url()).await.start().await;
    // Turning notices on starts a walk over all users, which is quick while there are none.
    crowd::wait_for_work(&daybit, "catch_up").await;
    crowd::check_in(&daybit, 0..REMINDED).await;
    let early_bird = daybit.user("early-bird");
    early_bird.check_in().await.is(201);
    early_bird
        .settings(json!({ "remind_at": "07:00" }))
        .await
        .ok();
    catch_up(&daybit).await;

    let started = Instant::now();
    daybit.at("2026-08-08T07:00:00Z").await;
    until("the lone reminder is in the feed", async || {
        let feed = daybit.get("/v1/events?type=reminder.due").await.ok();
        feed["events"][0]["user"] == "early-bird"
    })
    .await;
    let lone_ms = started.elapsed().as_millis();

    let remind = async {
        daybit.at("2026-08-08T20:00:00Z").await;
        crowd::wait_for_work(&daybit, "notices").await;
    };
    Newcomers::at(&daybit)
        .print_cost("A million reminders", remind)
        .await;
    let sent = REMINDED + 1;
    let metric = format!(r#"daybit_notices_total{{type="reminder.due"}} {sent}"#);
    daybit.get("/metrics").await.says(&metric);
    println!("\nA lone reminder among them took {lone_ms} ms.\n");
}
