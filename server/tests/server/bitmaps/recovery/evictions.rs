//! Single keys go, as under any `maxmemory-policy`.

use super::fixture::Fixture;

async fn assert_survives_the_loss_of(key: fn(&Fixture) -> String) {
    Fixture::assert_recovers_from(async |fixture| {
        let deleted: u64 = fixture.redis.run(&["DEL", &key(fixture)]);
        assert_eq!(deleted, 1);
    })
    .await;
}

#[tokio::test]
async fn a_month_bitmap() {
    assert_survives_the_loss_of(|fixture| fixture.redis.key("*:m:2026-08:regular")).await;
}

#[tokio::test]
async fn a_record() {
    assert_survives_the_loss_of(|fixture| fixture.record_key("regular")).await;
}

#[tokio::test]
async fn a_mark() {
    assert_survives_the_loss_of(|fixture| fixture.key_beside("regular", "mark")).await;
}

#[tokio::test]
async fn a_day_bitmap() {
    // Only one user checked in that day.
    assert_survives_the_loss_of(|fixture| fixture.redis.key("*:d:2026-08-03")).await;
}

#[tokio::test]
async fn the_counts_of_a_shards_days() {
    assert_survives_the_loss_of(|fixture| {
        let day = fixture.redis.key("*:d:2026-08-03");
        day.replace("d:2026-08-03", "day-counts")
    })
    .await;
}

#[tokio::test]
async fn whatever_redis_chooses() {
    Fixture::assert_recovers_from(async |fixture| {
        fixture.redis.limit_memory_until_it_evicts();
        fixture
            .redis
            .run::<()>(&["CONFIG", "SET", "maxmemory", "0"]);
    })
    .await;
}
