//! Tracks whose streaks count weeks.

use crate::harness::*;

#[tokio::test]
async fn weeks_cross_a_year_and_the_archives_edge() {
    let daybit = Daybit::start("tracks.gym.days_per_week = 2").await;
    daybit.noon("2026-12-21").await;
    let gym = daybit.user("42").in_utc().await.track("gym");
    gym.daily("2026-12-21 2026-12-27 2026-12-31 2027-01-01")
        .await;
    gym.adjust(json!({ "freezes": 1 })).await.ok();
    gym.daily("2027-01-05 2027-01-11..2027-01-12")
        .await
        .has(json!({ "state": {
            "freezes": 0, "streak": { "current": 3, "total": 7, "unit": "week" },
            "week": { "from": "2027-01-11", "to": "2027-01-17", "count": 2, "goal": 2 },
        } }));

    for today in ["2027-02-15", "2027-06-01"] {
        daybit.noon(today).await;
        daybit.cli(&["archive"]).await;
        gym.state()
            .await
            .has(json!({ "streak": { "current": 0, "longest": 3 } }));
        daybit.cli(&["verify"]).await;
    }
}

#[tokio::test]
async fn weeks_cannot_change_once_the_track_has_days() {
    let daybit = Daybit::start("").await;
    let set = async |days: u32| {
        let keys = json!({ "days_per_week": days });
        daybit.send("PUT /v1/tracks/gym", keys).await
    };
    set(2).await.is(201);
    set(3).await.is(200);
    daybit.user("42").track("gym").check_in().await.is(201);
    set(4).await.is(400).says("days_per_week");
}
