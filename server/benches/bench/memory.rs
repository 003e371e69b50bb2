//! Redis's own `used_memory`, with every key counted, for users who check in every day.

use daybit_shared::Day;

use crate::harness::*;
use crate::regulars::restore_regulars;

fn used_memory(redis: &RedisServer) -> f64 {
    let info: redis::InfoDict = redis.run(&["INFO", "memory"]);
    // Buffers for clients and the log do not grow with the number of users.
    let [used, buffers, clients] = ["used_memory", "mem_aof_buffer", "mem_clients_normal"]
        .map(|name| info.get::<f64>(name).unwrap());
    used - buffers - clients
}

fn usage_of_keys(redis: &RedisServer, pattern: &str) -> f64 {
    let mut pipeline = redis::pipe();
    for key in redis.keys(pattern) {
        pipeline.cmd("MEMORY").arg("USAGE").arg(key);
    }
    pipeline
        .query::<Vec<f64>>(&mut redis.connection())
        .unwrap()
        .iter()
        .sum()
}

pub(crate) async fn per_user() {
    let last = Day::new(2026, 8, 31).unwrap();
    println!(
        "| daybit | Bytes per user | Record | Month bitmaps | Day bitmaps |\n|---|--:|--:|--:|--:|"
    );
    // The day bitmaps' keys cost the same for any number of users, so only equal numbers compare.
    for (name, days, users) in [
        ("one year", 365, 10_000),
        ("one year", 365, 100_000),
        ("ten years", 3653, 100_000),
    ] {
        let (daybit, redis) = Daybit::with_redis("").await;
        daybit.noon(&last.to_string()).await;
        let before = used_memory(&redis);
        restore_regulars(&daybit, "100", users, last.plus(1 - days), last).await;
        daybit.drained().await;
        let total = (used_memory(&redis) - before) / users as f64;
        let [record, months, days] =
            ["*}:u:*", "*}:m:*", "*}:d:*"].map(|keys| usage_of_keys(&redis, keys) / users as f64);
        println!(
            "| {users} users, after {name} | {total:.0} | {record:.0} | {months:.0} | {days:.0} |"
        );
    }

    println!("\n| Hand-written layout | Bytes per user and year |\n|---|--:|");
    for layout in [
        "A bitmap per month",
        "A set of dates per user",
        "A string per day",
    ] {
        const FEW: usize = 2000;
        let redis = RedisServer::start(&["--appendonly", "no"]).await;
        let (before, mut connection) = (used_memory(&redis), redis.connection());
        for user in 1_000_000..1_000_000 + FEW {
            let mut pipeline = redis::pipe();
            for day in last.plus(-364).through(last) {
                match layout {
                    "A bitmap per month" => pipeline.setbit(
                        format!("user:{user}:signin:{}", day.month()),
                        day.offset() as usize,
                        true,
                    ),
                    "A set of dates per user" => {
                        pipeline.sadd(format!("user:{user}:signin"), day.to_string())
                    }
                    _ => pipeline.set(format!("user:{user}:signin:{day}"), 1),
                };
            }
            pipeline.exec(&mut connection).unwrap();
        }
        println!(
            "| {layout} | {:.0} |",
            (used_memory(&redis) - before) / FEW as f64
        );
    }
}
