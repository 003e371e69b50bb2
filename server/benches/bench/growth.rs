//! Whether requests get dearer with the length of a history, or with the number of users.

use std::fs;

use daybit_shared::Day;

use crate::backlog::catch_up;
use crate::harness::*;
use crate::load::{Run, each};
use crate::read_times::print_times;
use crate::regulars::restore_regulars;
use crate::report::Table;
use crate::requests::{self, check_in, request};
use crate::resident::megabytes;

/// Users with equally long histories, and their check-ins in one round.
struct Cohort {
    name: &'static str,
    prefix: &'static str,
    check_ins: Run,
}

pub(crate) async fn history() {
    const USERS: usize = 4000;
    let (daybit, _redis) = Daybit::with_redis("").await;
    let mut today = Day::new(2026, 8, 7).unwrap();
    restore_regulars(&daybit, "young", USERS, today.plus(-31), today.plus(-1)).await;
    restore_regulars(&daybit, "elder", USERS, today.plus(-3653), today.plus(-1)).await;

    let mut writes = Table::default();
    let mut reads = Table::default();
    for _round in 0..5 {
        let mut cohorts = [
            Cohort {
                name: "One month",
                prefix: "young",
                check_ins: Run::default(),
            },
            Cohort {
                name: "Ten years",
                prefix: "elder",
                check_ins: Run::default(),
            },
        ];
        for _day in 0..4 {
            daybit.noon(&today.to_string()).await;
            for cohort in &mut cohorts {
                let prefix = cohort.prefix;
                let write = |user| check_in(format_args!("{prefix}{user}"));
                let run = each(daybit.port, USERS, 201, write).await;
                cohort.check_ins.add(run);
                catch_up(&daybit).await;
            }
            today = today.plus(1);
        }

        for cohort in cohorts {
            writes.add(cohort.name, cohort.check_ins);
            let read = |number| {
                let route = format!("GET /v1/users/{}{}", cohort.prefix, number % USERS);
                request(&route, KEY, "")
            };
            reads.add(cohort.name, each(daybit.port, 8 * USERS, 200, read).await);
        }
    }

    for (title, table) in [("Check-ins", writes), ("Reads", reads)] {
        let cost = table.rate("One month") / table.rate("Ten years");
        println!("{title}: ten years cost {cost:.2}x one month\n");
        table.print();
    }
}

/// A server whose users have each checked in for 30 days.
struct Population {
    name: &'static str,
    users: usize,
    daybit: Daybit,
    _redis: RedisServer,
}

impl Population {
    async fn start(name: &'static str, users: usize) -> Self {
        let (daybit, redis) = Daybit::with_redis("").await;
        let last = Day::new(2026, 8, 7).unwrap();
        restore_regulars(&daybit, "", users, last.plus(-29), last).await;
        Self {
            name,
            users,
            daybit,
            _redis: redis,
        }
    }
}

pub(crate) async fn scale() {
    let small = Population::start("100,000 users", 100_000).await;
    let large = Population::start("1,000,000 users", 1_000_000).await;
    compare_check_ins([&small, &large]).await;
    time_figures_and_boards(&large.daybit).await;
    print_sizes(&large.daybit).await;
}

async fn compare_check_ins(populations: [&Population; 2]) {
    const ROUND: usize = 60_000;
    let mut table = Table::default();
    for (round, today) in days("2026-08-08..2026-08-12").iter().enumerate() {
        for Population {
            name,
            users,
            daybit,
            ..
        } in populations
        {
            daybit.noon(today).await;
            let write = |number| check_in(requests::scattered(round * ROUND + number, *users));
            let run = each(daybit.port, ROUND, 201, write).await;
            let lag = catch_up(daybit).await;
            println!("{name}: the boards caught up {lag:.1} s after round {round}");
            table.add(name, run);
        }
    }
    println!();
    table.print();
}

async fn time_figures_and_boards(daybit: &Daybit) {
    daybit.noon("2026-08-08").await;
    println!("| Over a million users | Median ms | Slowest of 21 |");
    println!("|---|--:|--:|");
    for path in [
        "/v1/stats/days?from=2026-07-09&to=2026-08-07",
        "/v1/stats/active?from=2026-07-09&to=2026-08-07",
        "/v1/stats/retention?day=2026-07-09&days=1,7,29",
        "/v1/leaderboard?by=current&limit=100",
        "/v1/leaderboard?by=longest&limit=100",
        "/v1/leaderboard?by=month&limit=100",
        "/v1/leaderboard?by=points&limit=100",
    ] {
        print_times(daybit, path).await;
    }
}

async fn print_sizes(daybit: &Daybit) {
    let events = daybit.database().count("events").await;
    let resident = megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    println!("\nThe server's resident memory: {resident:.0} MB");

    if let Some(file) = daybit.database().url().strip_prefix("sqlite:") {
        let size = fs::metadata(file).unwrap().len() >> 20;
        println!("SQLite: {size} MB for {events} events");
    }
}
