//! A long board leaves most users out of its index. No answer may show it.

use std::ops::Range;

use crate::harness::*;

/// Enough for floors to be laid, with some users under them.
const CROWD: Range<usize> = 0..4100;

const BOARDS: [&str; 4] = ["current", "longest", "month", "points"];

/// Ids sort as their numbers do.
fn id(number: usize) -> String {
    format!("{number:05}")
}

async fn check_in(daybit: &Api, users: Range<usize>) {
    for users in Vec::from_iter(users).chunks(1000) {
        let items = users.iter().map(|user| json!({ "user": id(*user) }));
        let batch = json!({ "check_ins": Vec::from_iter(items) });
        daybit.send("POST /v1/check-ins", batch).await.ok();
    }
}

async fn top(daybit: &Api, board: &str, limit: usize) -> Vec<String> {
    let path = format!("/v1/leaderboard?by={board}&limit={limit}");
    let answer = daybit.get(&path).await.ok();
    texts(answer["entries"].as_array().unwrap(), "user")
}

/// The crowd checks in on 31 August, and then 100 more, who tie with them but sort last.
async fn crowd_and_latecomers(daybit: &Daybit) {
    daybit.noon("2026-08-31").await;
    check_in(daybit, CROWD).await;
    until("each board has a floor", async || {
        daybit.database().count("board_floors").await == 4
    })
    .await;
    check_in(daybit, 9000..9100).await;
    let left_out = "users WHERE user_id >= '09000' \
                    AND streak_indexed + month_days_indexed + longest_indexed + points_indexed = 0";
    assert_eq!(daybit.database().count(left_out).await, 100);
}

#[tokio::test]
async fn those_under_a_floor_come_back_when_they_rise_or_the_others_values_end() {
    let daybit = Daybit::start("").await;
    crowd_and_latecomers(&daybit).await;
    for board in BOARDS {
        let expected = Vec::from_iter((0..1000).map(id));
        assert_eq!(top(&daybit, board, 1000).await, expected, "{board}");
    }

    daybit.noon("2026-09-01").await;
    check_in(&daybit, 9099..9100).await;
    for board in ["current", "longest", "points"] {
        assert_eq!(top(&daybit, board, 2).await, [id(9099), id(0)], "{board}");
    }
    // Their one day of September is below August's floor, but outlasts it.
    assert_eq!(top(&daybit, "month", 2).await, [id(9099)]);
    let in_index = "users WHERE user_id = '09099' AND month_days_indexed = 1";
    assert_eq!(daybit.database().count(in_index).await, 1);
}

#[tokio::test]
async fn a_board_that_empties_down_to_its_floor_stays_right_and_the_floor_is_taken_away() {
    let (daybit, redis) = Daybit::with_redis("").await;
    crowd_and_latecomers(&daybit).await;
    let database = daybit.database();

    // As if all but the first two of the crowd had spent their points.
    let spend = "UPDATE users SET points = 0 WHERE user_id > '00001' AND user_id < '09000'";
    database.run(spend).await;
    let expected = Vec::from_iter((0..2).chain(9000..9100).map(id));
    assert_eq!(top(&daybit, "points", 1000).await, expected);

    // A server looks at the floors when it starts.
    let sibling = daybit.sibling("", &redis.url()).start().await;
    until("only that floor has gone", async || {
        database.count("board_floors").await == 3
    })
    .await;
    let left_out = "users WHERE points > 0 AND points_indexed = 0";
    assert_eq!(database.count(left_out).await, 0);
    assert_eq!(top(&sibling, "points", 1000).await, expected);
}

#[tokio::test]
async fn an_erased_users_id_leaves_the_floors() {
    let daybit = Daybit::start("").await;
    crowd_and_latecomers(&daybit).await;
    let floors_at = async |user| {
        let floors = format!("board_floors WHERE user_id = '{}'", id(user));
        daybit.database().count(&floors).await
    };
    assert_eq!(floors_at(2999).await, 4);

    daybit.user(&id(2999)).erase().await.is(204);
    assert_eq!(floors_at(2999).await, 0);
    assert_eq!(floors_at(2998).await, 4);
}
