//! `--accept-mismatch` with a new database.

use super::picture::Picture;
use super::scene::{CONFIG, Scene, USERS, exported_users, grant, users_except};
use crate::harness::*;

impl Scene {
    async fn with_new_database(mut self) -> Self {
        self.daybit.process.kill();
        let setup = Setup::new(CONFIG).await;
        let setup = setup.with("REDIS_URL", &self.redis.url());
        self.daybit = setup.with("ACCEPT_MISMATCH", "1").start().await;
        self
    }
}

#[tokio::test]
async fn users_are_found_again_and_their_archived_months_are_forgotten() {
    let scene = Scene::start().await;
    let before = Picture::of_the_present(&scene.daybit).await;

    let Scene { daybit, .. } = &scene.with_new_database().await;
    let operations = daybit.get("/v1/operations").await;
    operations.has(json!({ "users": USERS.len() }));
    Picture::of_the_present(daybit)
        .await
        .assert_same_as(&before);

    let user = daybit.user("regular");
    user.get("/days/2026-05-11")
        .await
        .refused(409, "day_forgotten");
    user.get("?month=2026-05")
        .await
        .has(json!({ "month": { "checked": [] } }));
    let token = user.token().await;
    for route in [
        "GET /calendar/2026-05",
        "GET /calendar/2026",
        "GET /history",
    ] {
        Reply::to(daybit.request(route).bearer_auth(&token))
            .await
            .is(200);
    }
    daybit.cli(&["verify"]).await;

    let export = daybit.cli(&["export"]).await;
    assert_eq!(exported_users(&export), users_except(&[]));
}

#[tokio::test]
async fn users_go_on_with_a_new_database_and_nothing_is_paid_again() {
    let Scene { daybit, .. } = &Scene::start().await.with_new_database().await;
    let user = daybit.user("regular");
    let state = user.state().await.ok();

    user.check_in().await.is(200);
    grant(&user).await.has(json!({ "points": state["points"] }));
    user.daily("2026-08-08").await;
    daybit.user("bystander").erase().await.is(204);
    daybit.noon("2026-10-01").await;
    daybit.cli(&["archive"]).await;
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_backup_brings_back_the_months_and_the_events() {
    let scene = Scene::start().await;
    let before = Picture::of_all_days(&scene.daybit).await;
    let ledger = scene.daybit.user("regular").ledger().await;
    let backup = scene.daybit.cli(&["export"]).await;

    let Scene { daybit, .. } = &scene.with_new_database().await;
    let file = daybit.file("backup.jsonl", backup);
    for _again in 0..2 {
        daybit.cli(&["import", file]).await;
        Picture::of_all_days(daybit).await.assert_same_as(&before);
        assert_eq!(daybit.user("regular").ledger().await, ledger);
        daybit.cli(&["verify"]).await;
    }
}

#[tokio::test]
async fn an_older_backup_takes_nothing_from_what_came_after_it() {
    let scene = Scene::start().await;
    let backup = scene.daybit.cli(&["export"]).await;
    scene.daybit.user("regular").daily("2026-08-08").await;

    let Scene { daybit, .. } = &scene.with_new_database().await;
    let user = daybit.user("regular");
    user.daily("2026-08-09").await;
    let state = user.state().await.ok();

    let file = daybit.file("backup.jsonl", backup);
    daybit.cli(&["import", file]).await;
    assert_eq!(user.state().await.ok(), state);
    user.get("/days/2026-05-11")
        .await
        .has(json!({ "status": "checked" }));
    let days = texts(&user.ledger().await, "day");
    for day in ["2026-05-11", "2026-08-09"] {
        assert_eq!(days.iter().filter(|found| *found == day).count(), 1);
    }
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_living_streak_is_on_the_board_again() {
    let scene = Scene::start().await;
    let today = chrono::Utc::now().date_naive().to_string();
    scene.daybit.user("regular").daily(&today).await;

    let Scene { daybit, .. } = &scene.with_new_database().await;
    daybit.noon(&today).await;
    daybit
        .get("/v1/leaderboard?by=current")
        .await
        .has(json!({ "entries": [{ "user": "regular", "value": 1 }] }));
}
