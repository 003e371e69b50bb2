//! Single keys go, as under any `maxmemory-policy`.

use super::scene::Scene;

async fn assert_survives_the_loss_of(key: fn(&Scene) -> String) {
    Scene::assert_mends_itself(async |scene| {
        let deleted: u64 = scene.redis.run(&["DEL", &key(scene)]);
        assert_eq!(deleted, 1);
    })
    .await;
}

#[tokio::test]
async fn a_month_bitmap() {
    assert_survives_the_loss_of(|scene| scene.redis.key("*:m:2026-08:regular")).await;
}

#[tokio::test]
async fn a_record() {
    assert_survives_the_loss_of(|scene| scene.record_key("regular")).await;
}

#[tokio::test]
async fn a_mark() {
    assert_survives_the_loss_of(|scene| scene.key_beside("regular", "mark")).await;
}

#[tokio::test]
async fn a_day_bitmap() {
    // Only one user checked in that day.
    assert_survives_the_loss_of(|scene| scene.redis.key("*:d:2026-08-03")).await;
}

#[tokio::test]
async fn the_counts_of_a_shards_days() {
    assert_survives_the_loss_of(|scene| {
        let day = scene.redis.key("*:d:2026-08-03");
        day.replace("d:2026-08-03", "day-counts")
    })
    .await;
}

#[tokio::test]
async fn whatever_redis_chooses() {
    Scene::assert_mends_itself(async |scene| {
        scene.redis.limit_memory_until_it_evicts();
        scene.redis.run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    })
    .await;
}
