//! One damaged item stops nobody else, and `daybit verify --repair` mends it.

use super::picture::Picture;
use super::scene::{Scene, assert_export_leaves_out};
use crate::harness::*;

const VICTIM: &str = "regular";
const VICTIMS_ROW: &str = "users WHERE user_id = 'regular'";

impl Scene {
    fn garble_record(&self) {
        self.redis
            .run::<()>(&["SET", &self.record_key(VICTIM), "\u{2}garbage"]);
    }

    fn make_record_a_list(&self) {
        self.make_a_list(&self.record_key(VICTIM));
    }

    fn make_a_list(&self, key: &str) {
        let mut pipeline = redis::pipe();
        pipeline.atomic().del(key).lpush(key, 1);
        pipeline.exec(&mut self.redis.connection()).unwrap();
    }

    fn delete_record(&self) {
        self.redis.run::<()>(&["DEL", &self.record_key(VICTIM)]);
    }

    async fn run_sql(&self, statement: &str) {
        self.daybit.database().run(statement).await;
    }

    /// Verify and repair both say `words`, and then nothing is left to say.
    async fn repair(&self, words: &str) {
        let report = self.daybit.cli_refusal(&["verify"]).await;
        assert!(report.contains(words), "{report}");
        assert!(!report.contains("bystander"), "{report}");
        let mended = self.daybit.cli(&["verify", "--repair"]).await;
        assert!(mended.contains(words), "{mended}");
        self.daybit.cli(&["verify"]).await;
    }

    async fn assert_victim_goes_on(&self) {
        self.daybit.user(VICTIM).daily("2026-08-08").await;
        self.daybit.cli(&["verify"]).await;
    }
}

/// After the repair every answer is as it was before the damage.
async fn assert_mended_whole(damage: impl AsyncFnOnce(&Scene)) {
    let scene = Scene::start().await;
    let before = Picture::of_everything(&scene.daybit).await;
    damage(&scene).await;
    scene.repair(VICTIM).await;
    let after = Picture::of_everything(&scene.daybit).await;
    after.assert_same_as(&before);
    scene.assert_victim_goes_on().await;
}

/// The same, where the damage has taken events that nothing can bring back.
async fn assert_days_and_balances_mended(damage: impl AsyncFnOnce(&Scene)) {
    let scene = Scene::start().await;
    let before = Picture::of_all_days(&scene.daybit).await;
    damage(&scene).await;
    scene.repair(VICTIM).await;
    let after = Picture::of_all_days(&scene.daybit).await;
    after.assert_same_as(&before);
    scene.assert_victim_goes_on().await;
}

async fn assert_only_the_victim_is_unavailable(daybit: &Daybit) {
    daybit
        .send("POST /v1/states", json!({ "users": [VICTIM, "bystander"] }))
        .await
        .is(200)
        .has(json!({ "states": [
            { "user": VICTIM, "code": "store_unavailable" },
            { "user": "bystander", "points": 10 },
        ] }));

    let users = [VICTIM, "bystander"].map(|user| json!({ "user": user, "days": ["2026-08-06"] }));
    daybit
        .send("POST /v1/import", json!({ "users": users }))
        .await
        .is(200)
        .has(json!({
            "existing": 1,
            "rejected": [{ "user": VICTIM, "day": "2026-08-06", "code": "store_unavailable" }],
        }));

    let page = daybit.get("/v1/export").await;
    page.has(json!({ "left_out": [{ "user": VICTIM }] }));
    assert_export_leaves_out(daybit, &[VICTIM]).await;
}

#[tokio::test]
async fn a_garbled_record() {
    assert_mended_whole(async |scene| {
        scene.garble_record();
        assert_only_the_victim_is_unavailable(&scene.daybit).await;
    })
    .await;
}

#[tokio::test]
async fn a_record_of_the_wrong_type() {
    assert_mended_whole(async |scene| {
        scene.make_record_a_list();
        let check_in = scene.daybit.user(VICTIM).check_in().await;
        check_in.refused(503, "store_unavailable");
        assert_export_leaves_out(&scene.daybit, &[VICTIM]).await;
    })
    .await;
}

#[tokio::test]
async fn a_deleted_record() {
    assert_mended_whole(async |scene| {
        scene.delete_record();
        assert_export_leaves_out(&scene.daybit, &[VICTIM]).await;
    })
    .await;
}

#[tokio::test]
async fn stray_bits_in_months() {
    assert_mended_whole(async |scene| {
        let august = scene.redis.key("*:m:2026-08:regular");
        let long_ago = august.replace("2026-08", "2020-01");
        scene.redis.run::<()>(&["SETBIT", &august, "0", "1"]);
        scene.redis.run::<()>(&["SETBIT", &august, "31", "1"]);
        scene.redis.run::<()>(&["SETBIT", &long_ago, "0", "1"]);
    })
    .await;
}

#[tokio::test]
async fn a_deleted_month_and_one_of_the_wrong_type() {
    assert_mended_whole(async |scene| {
        let july = scene.redis.key("*:m:2026-07:regular");
        scene.redis.run::<()>(&["DEL", &july]);
        scene.make_a_list(&july.replace("2026-07", "2026-08"));
    })
    .await;
}

#[tokio::test]
async fn a_bit_that_is_missing_from_the_figures() {
    assert_mended_whole(async |scene| {
        // Nobody else checked in that day.
        let day = scene.redis.key("*:d:2026-08-03");
        scene.redis.run::<()>(&["DEL", &day]);
    })
    .await;
}

#[tokio::test]
async fn a_deleted_row() {
    assert_days_and_balances_mended(async |scene| {
        scene.run_sql(&format!("DELETE FROM {VICTIMS_ROW}")).await;
        assert_export_leaves_out(&scene.daybit, &[VICTIM]).await;
    })
    .await;
}

#[tokio::test]
async fn lost_events() {
    assert_days_and_balances_mended(async |scene| {
        let paid = format!("points > 0 AND user_number IN (SELECT number FROM {VICTIMS_ROW})");
        scene
            .run_sql(&format!("DELETE FROM events WHERE {paid}"))
            .await;
    })
    .await;
}

#[tokio::test]
async fn lost_archive_rows() {
    assert_mended_whole(async |scene| {
        let theirs = format!("life IN (SELECT life FROM {VICTIMS_ROW})");
        scene
            .run_sql(&format!("DELETE FROM archive WHERE {theirs}"))
            .await;
        assert_export_leaves_out(&scene.daybit, &[VICTIM]).await;
    })
    .await;
}

#[tokio::test]
async fn unreadable_outbox_entries_are_set_aside_and_the_ledger_goes_on() {
    let scene = Scene::start().await;
    let Scene { daybit, redis } = &scene;
    let user = daybit.user(VICTIM);
    let events = user.ledger().await.len();

    let outbox = scene.key_beside(VICTIM, "outbox");
    redis.run::<()>(&["XADD", &outbox, "*", "e", "\u{2}garbage"]);
    redis.run::<()>(&["XADD", &outbox, "*", "e", ""]);
    redis.run::<()>(&["XADD", &outbox, "*", "some", "other", "field", "names"]);
    user.daily("2026-08-08").await;

    assert_eq!(user.ledger().await.len(), events + 1);
    let operations = daybit.get("/v1/operations").await;
    operations.has(json!({ "set_aside_entries": 3 }));
    daybit.cli(&["archive"]).await;
    let backup = daybit.file("backup.jsonl", daybit.cli(&["export"]).await);
    daybit.cli(&["import", backup]).await;

    scene.repair("outbox").await;
    let operations = daybit.get("/v1/operations").await;
    operations.has(json!({ "set_aside_entries": 0 }));
}

#[tokio::test]
async fn an_outbox_of_the_wrong_type_holds_no_other_shard_after_a_restart() {
    let mut scene = Scene::start().await;
    scene.make_a_list(&scene.key_beside(VICTIM, "outbox"));
    scene.redis.restart().await;

    scene.daybit.noon("2026-08-08").await;
    let bystander = scene.daybit.user("bystander");
    until("a check-in is taken", async || {
        bystander.check_in().await.status == Some(201)
    })
    .await;
    scene.daybit.user(VICTIM).check_in().await.is(503);
}

#[tokio::test]
async fn a_check_in_whose_outbox_entry_was_garbled_is_kept() {
    let mut scene = Scene::start().await;
    let user = scene.daybit.user(VICTIM);
    let held = scene.daybit.database().hold_writes().await;
    user.daily("2026-08-08").await;
    let state = user.state().await.ok();
    scene.daybit.process.kill();
    drop(held);

    let outbox = scene.key_beside(VICTIM, "outbox");
    scene.redis.run::<()>(&["XTRIM", &outbox, "MAXLEN", "0"]);
    let garbled = ["XADD", &outbox, "*", "e", "\u{2}garbage"];
    scene.redis.run::<()>(&garbled);
    scene.daybit.restart("2026-08-08T12:00:00Z").await;

    scene.repair(VICTIM).await;
    assert_eq!(user.state().await.ok(), state);
    user.check_in().await.is(200);
}

async fn assert_erased_whole(damage: fn(&Scene)) {
    let scene = Scene::start().await;
    let daybit = &scene.daybit;
    damage(&scene);

    let user = daybit.user(VICTIM);
    user.erase().await.is(204);
    assert_eq!(scene.keys_of(VICTIM), [""; 0]);
    // Nobody else checked in on these days, of an archived month and an open one.
    for day in ["2026-05-11", "2026-08-03"] {
        let path = format!("/v1/stats/active?from={day}&to={day}");
        daybit.get(&path).await.has(json!({ "any": 0 }));
    }
    daybit.cli(&["verify"]).await;

    user.check_in()
        .await
        .is(201)
        .has(json!({ "state": { "points": 10, "streak": { "total": 1 } } }));
}

#[tokio::test]
async fn erasing_a_user_whose_record_is_missing_removes_their_bits() {
    assert_erased_whole(Scene::delete_record).await;
}

#[tokio::test]
async fn erasing_a_user_whose_record_is_unreadable_removes_their_bits() {
    assert_erased_whole(Scene::garble_record).await;
    assert_erased_whole(Scene::make_record_a_list).await;
}
