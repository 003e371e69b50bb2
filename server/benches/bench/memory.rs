//! Redis's own `used_memory`, with every key counted, for users who check in every day.

use daybit_shared::Day;
use redis::Cmd;

use crate::harness::*;
use crate::regulars::restore_regulars;

pub(crate) fn used_memory(redis: &RedisServer) -> f64 {
    let info = redis.info("memory");
    let bytes = |name| info.get::<f64>(name).unwrap();
    // Buffers for clients and the log do not grow with the number of users.
    bytes("used_memory") - bytes("mem_aof_buffer") - bytes("mem_clients_normal")
}

pub(crate) fn usage_of_keys(redis: &RedisServer, pattern: &str) -> f64 {
    let mut pipeline = redis::pipe();
    // The client refuses an empty pipeline.
    pipeline.cmd("PING").ignore();
    for key in redis.keys(pattern) {
        pipeline.cmd("MEMORY").arg("USAGE").arg(key);
    }
    let usages: Vec<f64> = pipeline.query(&mut redis.connection()).unwrap();
    usages.iter().sum()
}

pub(crate) async fn per_user() {
    // A server starts on the real clock, and keeps no day bitmaps from long before that.
    let last = Day::new(2076, 8, 31).unwrap();

    println!("| daybit | Bytes per user | Record | Month bitmaps | Day bitmaps |");
    println!("|---|--:|--:|--:|--:|");
    // The day bitmaps' keys cost the same for any number of users, so only equal numbers compare.
    Regulars::restore(10_000, ONE_YEAR, last).await;
    Regulars::restore(100_000, ONE_YEAR, last).await;
    let regulars = Regulars::restore(100_000, TEN_YEARS, last).await;
    regulars.stay_away_until("2076-12-01").await;

    println!("\n| Hand-written layout | Bytes per user and year |");
    println!("|---|--:|");
    measure_layout(Layout::BitmapPerMonth, last).await;
    measure_layout(Layout::SetPerUser, last).await;
    measure_layout(Layout::StringPerDay, last).await;
}

struct History {
    name: &'static str,
    days: i64,
}

const ONE_YEAR: History = History {
    name: "one year",
    days: 365,
};
const TEN_YEARS: History = History {
    name: "ten years",
    days: 3653,
};

/// A server whose users have checked in every day. Each step prints a row.
struct Regulars {
    daybit: Daybit,
    redis: RedisServer,
    users: usize,
    /// What Redis used before it had any of them.
    bytes_when_empty: f64,
}

impl Regulars {
    async fn restore(users: usize, history: History, last: Day) -> Self {
        let (daybit, redis) = Daybit::with_redis("").await;
        daybit.noon(&last.to_string()).await;
        daybit.cli(&["archive"]).await;
        let regulars = Self {
            bytes_when_empty: used_memory(&redis),
            daybit,
            redis,
            users,
        };
        let first = last.plus(1 - history.days);
        restore_regulars(&regulars.daybit, "100", users, first, last).await;
        regulars.print(&format!("{users} users, after {}", history.name));
        regulars
    }

    async fn stay_away_until(&self, today: &str) {
        self.daybit.noon(today).await;
        self.daybit.cli(&["archive"]).await;
        self.print("The same, after three months away");
    }

    fn print(&self, name: &str) {
        let each = |bytes| bytes / self.users as f64;
        let total = each(used_memory(&self.redis) - self.bytes_when_empty);
        let record = each(usage_of_keys(&self.redis, "*}:u:*"));
        let months = each(usage_of_keys(&self.redis, "*}:m:*"));
        let days = each(usage_of_keys(&self.redis, "*}:d:*"));
        println!("| {name} | {total:.0} | {record:.0} | {months:.0} | {days:.0} |");
    }
}

/// How an app might keep check-ins without daybit.
#[derive(Clone, Copy)]
enum Layout {
    BitmapPerMonth,
    SetPerUser,
    StringPerDay,
}

impl Layout {
    fn name(self) -> &'static str {
        match self {
            Self::BitmapPerMonth => "A bitmap per month",
            Self::SetPerUser => "A set of dates per user",
            Self::StringPerDay => "A string per day",
        }
    }

    fn check_in(self, user: usize, day: Day) -> Cmd {
        match self {
            Self::BitmapPerMonth => {
                let key = format!("user:{user}:signin:{}", day.month());
                Cmd::setbit(key, day.offset() as usize, true)
            }
            Self::SetPerUser => Cmd::sadd(format!("user:{user}:signin"), day.to_string()),
            Self::StringPerDay => Cmd::set(format!("user:{user}:signin:{day}"), 1),
        }
    }
}

async fn measure_layout(layout: Layout, last: Day) {
    const USERS: usize = 2000;
    let redis = RedisServer::start(&["--appendonly", "no"]).await;
    let before = used_memory(&redis);

    let mut connection = redis.connection();
    for user in 1_000_000..1_000_000 + USERS {
        let mut pipeline = redis::pipe();
        for day in last.plus(1 - ONE_YEAR.days).through(last) {
            pipeline.add_command(layout.check_in(user, day));
        }
        pipeline.exec(&mut connection).unwrap();
    }

    let bytes = (used_memory(&redis) - before) / USERS as f64;
    println!("| {} | {bytes:.0} |", layout.name());
}
