//! What boards by period and groups cost, with a million users who all have a name.

use std::ops::Range;

use crate::backlog::catch_up;
use crate::databases::Kind;
use crate::harness::*;
use crate::load::{self, Run, each};
use crate::read_times::print_times;
use crate::report::{Table, median};
use crate::requests::{check_in, request, scattered};
use crate::{crowd, requests};

const USERS: usize = 1_000_000;
const ROUND: usize = 30_000;
const ROUNDS: usize = 5;
const BOARD_TABLES: &str = "'scores', 'board_counts'";

/// The prizes differ, so that the boards are not one long tie.
const RULES: &str = "
    rewards.daily = [{ points = { min = 1, max = 1000 } }]
    tracks.steps.goal = 1
    tracks.few.audience = 'ten'
    tracks.many.audience = 'everyone'
";

pub(crate) async fn million_users() {
    for kind in Kind::BOTH {
        println!("\nOn {}:\n", kind.name());
        let redis = RedisServer::start(&[]).await;
        let daybit = kind.setup(RULES, &redis.url()).await.start().await;
        name_everyone(&daybit).await;
        print_sizes(&daybit).await;
        make_groups(&daybit).await;
        time_reads(&daybit).await;
        compare_with_stopped_boards(&daybit).await;
        compare_audiences(&daybit).await;
        time_recount(&daybit, "a million users with a few days each").await;
        time_recount_of_regulars(kind).await;
    }
}

async fn name_everyone(daybit: &Daybit) {
    let name = |user| {
        let route = format!("POST /v1/users/{user}/settings");
        request(&route, KEY, r#"{"name":"Lark"}"#)
    };
    each(daybit.port, USERS, 200, name).await;
    catch_up(daybit).await;
}

/// Everyone checks in on a Monday and a Tuesday. The first day also starts a week and a month.
async fn print_sizes(daybit: &Daybit) {
    let mut sizes = Vec::new();
    for day in ["2026-08-10", "2026-08-11"] {
        daybit.noon(day).await;
        crowd::check_in(daybit, 0..USERS).await;
        let scores = daybit.database().bytes_of("'scores'").await;
        sizes.push((scores, daybit.database().bytes_of(BOARD_TABLES).await));
    }
    let [(scores_1, all_1), (scores_2, all_2)] = sizes[..] else {
        unreachable!("there are two days");
    };
    let users = USERS as f64;
    println!(
        "A period's scores take {:.1} bytes a user.",
        scores_1 / 3.0 / users
    );
    println!(
        "A further day adds {:.1} bytes a user, of which {:.1} are scores.",
        (all_2 - all_1) / users,
        (scores_2 - scores_1) / users
    );
    println!(
        "An event takes {:.0} bytes.\n",
        daybit.database().bytes_per_event().await
    );
}

async fn make_groups(daybit: &Daybit) {
    for (group, size) in [("ten", 10), ("pair", 2), ("class", 200), ("school", 10_000)] {
        add_members(daybit, group, 0..size).await;
    }
    add_members(daybit, "everyone", 0..USERS).await;
}

async fn add_members(daybit: &Daybit, group: &str, places: Range<usize>) {
    let ids = Vec::from_iter(places.map(|place| scattered(place, USERS).to_string()));
    for some in ids.chunks(1000) {
        let users = Vec::from_iter(some.iter().map(String::as_str));
        daybit
            .group(group, json!({ "visible": group == "class" }), &users)
            .await;
    }
}

async fn time_reads(daybit: &Daybit) {
    let walk =
        |place| requests::activity(scattered(place, USERS), "walk", 1 + place as u32 % 30_000);
    let in_steps = |place| walk(place).replacen("/activities", "/activities?track=steps", 1);
    load::drive_for_any_of(daybit.port, load::CONNECTIONS, &[200, 201], |place| {
        (place < USERS / 10).then(|| in_steps(place))
    })
    .await;
    catch_up(daybit).await;

    println!("| Read | Median ms | Slowest of 21 |");
    println!("|---|--:|--:|");
    for board in [
        "by=order&period=day",
        "by=earned&period=day&date=2026-08-10",
        "by=days&period=week",
        "by=earned&period=month",
        "by=amount&period=week&track=steps",
        "by=earned&period=week&group=class",
        "by=earned&period=week&group=school",
    ] {
        print_times(daybit, &format!("/v1/leaderboard?{board}")).await;
        print_times(daybit, &format!("/v1/users/7919/leaderboard?{board}")).await;
    }
    for path in [
        "/v1/groups/pair",
        "/v1/groups/class?limit=200",
        "/v1/groups/everyone?limit=200",
        "/v1/users/7919/groups",
    ] {
        print_times(daybit, path).await;
    }
    println!();
}

async fn compare_with_stopped_boards(daybit: &Daybit) {
    // The job finds nothing to do while its cursors lie far ahead.
    let move_cursors = async |by: i64| {
        let update = format!(
            "UPDATE installation SET boards_through = boards_through + {by}, \
             scored_through = scored_through + {by}"
        );
        daybit.database().run(&update).await;
    };
    const FAR: i64 = 1 << 50;
    daybit.noon("2026-08-12").await;
    let mut table = Table::default();
    let mut lags = Vec::new();
    let mut places = (0..).step_by(ROUND);
    let mut round = async || {
        let first = places.next().unwrap();
        let write = |number| check_in(scattered(first + number, USERS));
        each(daybit.port, ROUND, 201, write).await
    };
    for _ in 0..ROUNDS {
        table.add("Boards running", round().await);
        lags.push(catch_up(daybit).await);
        move_cursors(FAR).await;
        table.add("Boards stopped", round().await);
        move_cursors(-FAR).await;
        catch_up(daybit).await;
    }
    table.print();
    let share = table.rate("Boards running") / table.rate("Boards stopped");
    println!("\nCheck-ins in random order keep {share:.2} of their rate.");
    println!(
        "The boards caught up {:.1} s after {ROUND} of them.\n",
        median(lags)
    );
}

/// The same ten users check in to both tracks, on each of many days.
async fn compare_audiences(daybit: &Daybit) {
    let mut table = Table::default();
    for days in days("2026-08-13..2027-06-08").chunks(60) {
        let mut runs = [("An audience of ten", "few"), ("Of a million", "many")]
            .map(|(name, track)| (name, track, Run::default()));
        for day in days {
            daybit.noon(day).await;
            for (_, track, run) in &mut runs {
                let write = |place| {
                    let user = scattered(place, USERS);
                    request(
                        &format!("POST /v1/users/{user}/check-ins?track={track}"),
                        KEY,
                        "",
                    )
                };
                run.add(
                    load::drive(daybit.port, 1, 201, |place| {
                        (place < 10).then(|| write(place))
                    })
                    .await,
                );
            }
        }
        for (name, _, run) in runs {
            table.add(name, run);
        }
    }
    table.print();
}

async fn time_recount_of_regulars(kind: Kind) {
    let (daybit, _redis) = kind.serve().await;
    for day in days("2026-08-08..2027-08-07") {
        daybit.noon(&day).await;
        daybit.check_in_many(1000).await;
    }
    time_recount(&daybit, "1,000 users with 365 days each").await;
}

/// Does what an upgrade does. Deleting the old scores is not timed.
async fn time_recount(daybit: &Daybit, whom: &str) {
    catch_up(daybit).await;
    let forget = "BEGIN; DELETE FROM scores; DELETE FROM board_counts WHERE period > 0; \
        UPDATE installation SET scored_periods = '{}'; COMMIT";
    daybit.database().run(forget).await;
    println!("Scoring {whom} took {:.1} s.", catch_up(daybit).await);
}
