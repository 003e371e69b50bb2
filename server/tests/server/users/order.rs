//! The order of the day's check-ins.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn each_date_and_track_counts_from_one_and_a_repeat_keeps_its_number() {
    let daybit = Daybit::start("tracks.gym = { goal = 5 }").await;
    let (first, second) = (daybit.user("a"), daybit.user("b"));
    first.check_in().await.has(json!({ "order": 1 }));
    let numbered = json!({ "order": 2, "state": { "order_today": 2 } });
    second.check_in().await.has(numbered.clone());
    second.check_in().await.is(200).has(numbered);
    second.ledger_has(json!([{ "order": 2 }])).await;

    let gym = second.track("gym");
    let short = gym.activity("1", json!({ "amount": 4 })).await;
    short.has(json!({ "order": ABSENT }));
    let enough = gym.activity("2", json!({ "amount": 1 })).await;
    enough.has(json!({ "order": 1 }));
    let ahead = json!({ "zone": "Pacific/Kiritimati" });
    let of_tomorrow = daybit.user("c").check_in_with(ahead).await;
    of_tomorrow.has(json!({ "day": "2026-08-08", "order": 1 }));

    daybit.noon("2026-08-08").await;
    first.state().await.has(json!({ "order_today": ABSENT }));
    let retry = first.check_in_with(json!({ "day": "2026-08-07" })).await;
    retry.has(json!({ "new": false, "order": 1 }));
    first.check_in().await.has(json!({ "order": 2 }));
}

#[tokio::test]
async fn make_ups_late_check_ins_and_imports_have_none() {
    let daybit = Daybit::start("late_minutes = 2000").await;
    let none = json!({ "order": ABSENT });
    daybit
        .user("a")
        .make_up("2026-08-06")
        .await
        .has(none.clone());
    let yesterday = json!({ "at": "2026-08-06T23:00:00Z" });
    let late = daybit.user("b").check_in_with(yesterday).await;
    late.is(201).has(none.clone());
    daybit.user("c").import("2026-08-07").await.ok();
    daybit.user("c").check_in().await.has(none);
    daybit.user("d").check_in().await.has(json!({ "order": 1 }));
}

#[tokio::test]
async fn a_day_that_is_taken_away_and_checked_again_keeps_its_number() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    let taken = user.correct("2026-08-07", "missed").await;
    taken.has(json!({ "order_today": ABSENT }));
    daybit
        .user("other")
        .check_in()
        .await
        .has(json!({ "order": 2 }));
    user.check_in().await.has(json!({ "order": 1 }));
    user.correct("2026-08-07", "missed").await.ok();
    daybit
        .user("third")
        .check_in()
        .await
        .has(json!({ "order": 3 }));
    daybit.noon("2026-08-08").await;
    let made_up = user.make_up("2026-08-07").await;
    made_up.is(201).has(json!({ "order": ABSENT }));
}

#[tokio::test]
async fn the_count_goes_on_after_the_clock_has_leapt_ahead_and_come_back() {
    let daybit = Daybit::start("").await;
    daybit.user("a").daily("2026-07-28..2026-08-07").await;
    daybit.noon("2027-08-07").await;
    daybit.user("b").check_in().await.has(json!({ "order": 1 }));
    daybit.at(NOW).await;
    daybit.user("c").check_in().await.has(json!({ "order": 2 }));
}

#[tokio::test]
async fn two_servers_give_each_number_once() {
    let (one, redis) = Daybit::with_redis("").await;
    let other = one.sibling("", &redis.url()).start().await;
    let checking = (0..200).zip([&one, &other].into_iter().cycle());
    let checking = checking.map(async |(id, server)| {
        let outcome = server.user(&id.to_string()).check_in().await.ok();
        outcome["order"].as_u64().unwrap()
    });
    let mut orders = join_all(checking).await;
    orders.sort_unstable();
    assert_eq!(orders, Vec::from_iter(1..=200));
}
