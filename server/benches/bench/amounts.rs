//! What years of amounts cost, in Redis and for each activity.

use daybit_shared::{Day, DayAmount};

use crate::backlog::catch_up;
use crate::harness::*;
use crate::load::each;
use crate::memory::usage_of_keys;
use crate::regulars::{regular, restore_copies};
use crate::report::Table;
use crate::requests::activity;

const USERS: usize = 4000;
const GOAL: u32 = 200;
/// Each has its name, the start of its users' ids, and its days of history.
const COHORTS: [(&str, &str, i64); 3] = [
    ("Two months", "a", 61),
    ("One year", "b", 365),
    ("Ten years", "c", 3653),
];

pub(crate) async fn over_the_years() {
    let (daybit, redis) = Daybit::with_redis(&format!("goal = {GOAL}")).await;
    // At the end of a month, Redis holds the most days.
    let last = Day::new(2026, 8, 31).unwrap();
    daybit.noon(&last.to_string()).await;
    println!("| Amounts of | Bytes of the cached record |");
    println!("|---|--:|");
    for (name, prefix, days) in COHORTS {
        let first = last.plus(1 - days);
        let mut user = regular(first, last);
        user.account.activity = first.through(last).map(met_goal).collect();
        restore_copies(&daybit, prefix, USERS, user).await;
        let bytes = usage_of_keys(&redis, &format!("*}}:u:{prefix}*")) / USERS as f64;
        println!("| {name} | {bytes:.0} |");
    }

    let mut activities = Table::default();
    for day in last.plus(1).through(last.plus(5)) {
        daybit.noon(&day.to_string()).await;
        for (name, prefix, _) in COHORTS {
            let lesson = |user| activity(format_args!("{prefix}{user}"), day, GOAL);
            activities.add(name, each(daybit.port, USERS, 201, lesson).await);
            catch_up(&daybit).await;
        }
    }
    println!();
    activities.print();
}

fn met_goal(day: Day) -> DayAmount {
    DayAmount {
        day,
        amount: GOAL + day.number(),
        goal: Some(GOAL),
    }
}
