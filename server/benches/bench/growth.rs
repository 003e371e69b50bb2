//! Whether requests get dearer with the length of a history, or with the number of users.

use std::time::Instant;

use daybit_shared::Day;

use crate::harness::*;
use crate::load::{self, Run, each};
use crate::outbox::catch_up;
use crate::regulars::restore_regulars;
use crate::report::{Table, median};
use crate::requests::{self, check_in, request};
use crate::resident::megabytes;

pub(crate) async fn history() {
    const USERS: usize = 4000;
    let (daybit, _redis) = Daybit::with_redis("").await;
    let mut today = Day::new(2026, 8, 7).unwrap();
    restore_regulars(&daybit, "young", USERS, today.plus(-31), today.plus(-1)).await;
    restore_regulars(&daybit, "elder", USERS, today.plus(-3653), today.plus(-1)).await;

    let (mut writes, mut reads) = (Table::default(), Table::default());
    for _ in 0..5 {
        let mut rounds = [
            ("young", "One month", Run::default()),
            ("elder", "Ten years", Run::default()),
        ];
        for _ in 0..4 {
            daybit.noon(&today.to_string()).await;
            for (prefix, _, run) in &mut rounds {
                run.add(
                    each(daybit.port, USERS, 201, |user| {
                        check_in(format_args!("{prefix}{user}"))
                    })
                    .await,
                );
                catch_up(&daybit).await;
            }
            today = today.plus(1);
        }
        for (prefix, name, run) in rounds {
            writes.add(name, run);
            let read = |number| {
                request(
                    &format!("GET /v1/users/{prefix}{}", number % USERS),
                    KEY,
                    "",
                )
            };
            reads.add(name, each(daybit.port, 8 * USERS, 200, read).await);
        }
    }
    for (title, table) in [("Check-ins", writes), ("Reads", reads)] {
        println!(
            "{title}: ten years cost {:.2}x one month\n",
            table.rate("One month") / table.rate("Ten years")
        );
        table.print();
    }
}

async fn with_users(count: usize) -> (Daybit, RedisServer) {
    let (daybit, redis) = Daybit::with_redis("").await;
    for first in (0..count).step_by(100_000) {
        let batch = |number: usize| {
            (number < 100)
                .then(|| requests::batch(first + number * 1000..first + (number + 1) * 1000, ""))
        };
        load::drive(daybit.port, 4, 200, batch).await;
        catch_up(&daybit).await;
    }
    (daybit, redis)
}

pub(crate) async fn scale() {
    const ROUND: usize = 60_000;
    let servers = [
        ("100,000 users", 100_000, with_users(100_000).await),
        ("1,000,000 users", 1_000_000, with_users(1_000_000).await),
    ];
    let mut table = Table::default();
    for (round, today) in days("2026-08-08..2026-08-12").iter().enumerate() {
        for (name, count, (daybit, _)) in &servers {
            daybit.noon(today).await;
            // A prime stride visits users all over the key space, each at most once a day.
            let run = each(daybit.port, ROUND, 201, |number| {
                check_in((round * ROUND + number) * 7919 % count)
            })
            .await;
            println!(
                "{name}: the ledger caught up {:.1} s after round {round}",
                catch_up(daybit).await.1
            );
            table.add(name, run);
        }
    }
    println!();
    table.print();

    let (_, _, (daybit, redis)) = &servers[1];
    // A bitmap's cost is its length, so copies of a day on which everyone came stand in for a full month.
    for key in redis.keys("*:d:2026-08-07") {
        days("2026-07-09..2026-08-06")
            .iter()
            .for_each(|day| redis.run(&["COPY", &key, &key.replace("2026-08-07", day)]));
    }
    daybit
        .get("/v1/stats/active?from=2026-07-09&to=2026-08-07")
        .await
        .has(json!({ "every": 1_000_000 }));
    daybit.noon("2026-08-08").await;
    println!("| Over a million users | Median ms | Slowest of 21 |\n|---|--:|--:|");
    let figures = [
        "days?from=2026-07-09&to=2026-08-07",
        "active?from=2026-07-09&to=2026-08-07",
        "retention?day=2026-07-09&days=1,7,29",
    ];
    let boards = ["current", "longest", "month", "points"]
        .map(|by| format!("/v1/leaderboard?by={by}&limit=100"));
    for path in figures
        .map(|figure| format!("/v1/stats/{figure}"))
        .iter()
        .chain(&boards)
    {
        let mut times = Vec::new();
        for _ in 0..21 {
            let started = Instant::now();
            daybit.get(path).await.is(200);
            times.push(started.elapsed().as_secs_f64() * 1000.0);
        }
        println!(
            "| `{path}` | {:.1} | {:.1} |",
            median(times.clone()),
            times.into_iter().fold(0.0, f64::max)
        );
    }
    let file = daybit.database().url().replace("sqlite:", "");
    let events = daybit.database().count("events").await;
    println!(
        "\nThe server's resident memory: {:.0} MB",
        megabytes(daybit.process.id(), "VmRSS").unwrap_or(f64::NAN)
    );
    std::fs::metadata(file)
        .iter()
        .for_each(|file| println!("SQLite: {} MB for {events} events", file.len() >> 20));
}
