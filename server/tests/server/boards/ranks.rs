//! A user's place comes from counts, which have to stay in step with the boards.

use daybit_shared::Day;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::harness::*;

const USERS: usize = 12;
const WRITES_A_DAY: usize = 30;
const MOST_POINTS: i64 = 1_000_000_000_000_000;

/// A seeded series of writes.
struct Story<'a> {
    daybit: &'a Api,
    users: Vec<String>,
    dice: StdRng,
}

impl Story<'_> {
    async fn write(&mut self, today: Day) {
        let id = self.users.choose(&mut self.dice).unwrap();
        let user = self.daybit.user(id);
        let recent = today.plus(-self.dice.random_range(1..5));

        let reply = match self.dice.random_range(0..20) {
            0..6 => user.check_in().await,
            6..9 => user.settings(json!({ "name": "Owl" })).await,
            9 => user.settings(json!({ "name": null })).await,
            10..14 => {
                let held = user.state().await.ok()["points"].as_i64().unwrap();
                let change = self.balance() - held;
                user.adjust(json!({ "points": change, "cards": 1 })).await
            }
            14 => user.adjust(json!({ "freezes": 1 })).await,
            15..18 => {
                let first = recent.plus(-self.dice.random_range(0..300));
                user.import(&format!("{first}..{recent}")).await
            }
            18 => user.correct(&recent.to_string(), "missed").await,
            _ => user.erase().await,
        };
        reply.ok();
    }

    /// Counts are likely to be kept by ranges of values, so this stays near the round numbers.
    fn balance(&mut self) -> i64 {
        let round = [1, 16, 256, 1000, 65_536, 1 << 32, 1 << 48, MOST_POINTS - 1];
        round.choose(&mut self.dice).unwrap() + self.dice.random_range(-1..=1)
    }
}

#[tokio::test]
async fn places_agree_with_the_boards_through_writes_and_the_passing_of_time() {
    let daybit = Daybit::start("").await;
    let mut story = Story {
        daybit: &daybit,
        users: (0..USERS).map(|number| number.to_string()).collect(),
        dice: StdRng::seed_from_u64(1),
    };

    // Days end at different times, so that streaks and months do.
    daybit.noon("2026-08-27").await;
    let zones = ["Asia/Tokyo", "Asia/Kathmandu", "UTC", "America/Lima"];
    for (user, zone) in story.users.iter().zip(zones.iter().cycle()) {
        let settings = json!({ "zone": zone, "name": "Lark" });
        daybit.user(user).settings(settings).await.ok();
    }

    for day in days("2026-08-28..2026-08-31 2026-09-02..2026-09-03") {
        daybit.noon(&day).await;
        for _ in 0..WRITES_A_DAY {
            story.write(day.parse().unwrap()).await;
        }
        daybit.assert_ranks_match_boards(&story.users).await;

        // Midnight in Kathmandu.
        daybit.at(&format!("{day}T18:15:00Z")).await;
        daybit.assert_ranks_match_boards(&story.users).await;
    }

    for day in ["2026-09-05", "2026-10-01"] {
        daybit.noon(day).await;
        daybit.assert_ranks_match_boards(&story.users).await;
    }
}

#[tokio::test]
async fn a_place_rises_at_the_very_second_that_a_longer_streak_ends() {
    let daybit = Daybit::start("").await;
    let leader = daybit.user("leader");
    let settings = json!({ "name": "Lark", "zone": "Asia/Kathmandu", "day_start": "00:07" });
    leader.settings(settings).await.ok();
    leader.import("2026-08-01..2026-08-07").await.ok();
    daybit.user("second").check_in().await.is(201);

    daybit.at("2026-08-08T18:21:59Z").await;
    assert_eq!(daybit.shown_rank("second", "current").await, Some(2));
    daybit.at("2026-08-08T18:22:00Z").await;
    assert_eq!(daybit.shown_rank("second", "current").await, Some(1));
    assert_eq!(daybit.shown_rank("second", "longest").await, Some(2));
    assert_eq!(daybit.shown_rank("leader", "current").await, None);
}

#[tokio::test]
async fn places_are_right_after_ended_values_have_been_swept() {
    let (past, redis) = Daybit::with_redis("").await;
    let users = ["a", "b", "c"].map(String::from);
    past.noon("2020-01-09").await;
    for (id, first) in users.iter().zip(["2020-01-01", "2020-01-04", "2020-01-07"]) {
        let user = past.user(id);
        user.settings(json!({ "name": "Lark" })).await.ok();
        user.import(&format!("{first}..2020-01-09")).await.ok();
    }

    past.caught_up().await;
    let mut on_real_clock = past.sibling("", &redis.url()).without("TEST_CLOCK").spawn();
    until("they are swept", async || {
        let unswept = "standings WHERE streak > 0 OR month_days > 0";
        past.database().count(unswept).await == 0
    })
    .await;
    on_real_clock.process.kill();

    past.user("c").daily("2020-02-01..2020-02-02").await;
    past.user("b").check_in().await.is(201);
    past.assert_ranks_match_boards(&users).await;
    assert_eq!(past.shown_rank("b", "current").await, Some(2));
}

#[tokio::test]
async fn restored_users_are_counted() {
    let source = Daybit::start("").await;
    let users = ["a", "b", "c"].map(String::from);
    for (id, first) in users.iter().zip(["2026-08-01", "2026-08-04", "2026-08-06"]) {
        let user = source.user(id);
        user.daily(&format!("{first}..2026-08-07")).await;
        user.settings(json!({ "name": "Lark" })).await.ok();
    }

    let target = Daybit::start("").await;
    let backup = target.file("backup.jsonl", source.cli(&["export"]).await);
    target.cli(&["import", backup]).await;
    target.assert_ranks_match_boards(&users).await;
    assert_eq!(target.shown_rank("c", "points").await, Some(3));
}
