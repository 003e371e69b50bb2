//! What further tracks cost a check-in, and Redis.

use daybit_shared::Day;

use crate::backlog::catch_up;
use crate::harness::*;
use crate::load::{Run, each};
use crate::memory::{usage_of_keys, used_memory};
use crate::report::Table;
use crate::requests::request;

const FURTHER: [&str; 4] = ["reading", "running", "spanish", "water"];
const USERS: usize = 10_000;

fn five_tracks() -> String {
    FURTHER
        .map(|track| format!("tracks.{track}.rewards.daily = [10]\n"))
        .concat()
}

pub(crate) async fn cost() {
    check_ins().await;
    println!("| Redis, without the day bitmaps | Bytes per user |");
    println!("|---|--:|");
    running_tracks().await;
    ended_campaigns().await;
}

async fn check_all_in(daybit: &Daybit, prefix: &str, track: &str) -> Run {
    let write = |user| {
        request(
            &format!("POST /v1/users/{prefix}{user}/check-ins?track={track}"),
            KEY,
            "",
        )
    };
    let run = each(daybit.port, USERS, 201, write).await;
    catch_up(daybit).await;
    run
}

/// Gives users `PREFIX0` and so on every day of a span, in one track.
async fn import_all(daybit: &Daybit, prefix: &str, track: &str, span: &str) {
    let days = days(span);
    for numbers in Vec::from_iter(0..USERS).chunks(500) {
        let user = |number| json!({ "user": format!("{prefix}{number}"), "days": days });
        let body = json!({ "track": track, "users": Vec::from_iter(numbers.iter().map(user)) });
        daybit.send("POST /v1/import", body).await.ok();
    }
    catch_up(daybit).await;
}

async fn check_ins() {
    const HISTORY: &str = "2026-07-01..2026-08-06";
    let (daybit, _redis) = Daybit::with_redis(&five_tracks()).await;
    import_all(&daybit, "one", "default", HISTORY).await;
    for track in FURTHER.into_iter().chain(["default"]) {
        import_all(&daybit, "five", track, HISTORY).await;
    }

    let mut table = Table::default();
    for today in days("2026-08-07..2026-08-15") {
        daybit.noon(&today).await;
        table.add(
            "In one track",
            check_all_in(&daybit, "one", "default").await,
        );
        table.add(
            "In five, to `default`",
            check_all_in(&daybit, "five", "default").await,
        );
        table.add(
            "In five, to another",
            check_all_in(&daybit, "five", FURTHER[0]).await,
        );
    }
    table.print();
}

fn bytes_per_user(redis: &RedisServer) -> f64 {
    (used_memory(redis) - usage_of_keys(redis, "*}:d:*")) / USERS as f64
}

/// On a month's last day, when Redis holds the most days.
async fn running_tracks() {
    const HISTORY: &str = "2026-05-01..2026-08-30";
    let (daybit, redis) = Daybit::with_redis(&five_tracks()).await;
    daybit.noon("2026-08-31").await;
    let join = async |track| {
        import_all(&daybit, "100", track, HISTORY).await;
        check_all_in(&daybit, "100", track).await;
        daybit.cli(&["archive"]).await;
        catch_up(&daybit).await;
    };
    join("default").await;
    let before = bytes_per_user(&redis);
    for track in FURTHER {
        join(track).await;
    }
    let each_track = (bytes_per_user(&redis) - before) / FURTHER.len() as f64;
    println!("| Each further running track | {each_track:.0} |");
}

async fn ended_campaigns() {
    const CAMPAIGNS: i64 = 50;
    let (daybit, redis) = Daybit::with_redis("").await;
    check_all_in(&daybit, "100", "default").await;
    let first = Day::new(2026, 8, 8).unwrap();
    let archive_on = async |day: Day| {
        daybit.noon(&day.to_string()).await;
        daybit.cli(&["archive"]).await;
        catch_up(&daybit).await;
    };
    archive_on(first.plus(100)).await;
    let before = bytes_per_user(&redis);

    for number in 0..CAMPAIGNS {
        let day = first.plus(100 + number);
        let track = format!("campaign-{number}");
        daybit.noon(&day.to_string()).await;
        let keys = json!({ "starts": day, "ends": day, "rewards": { "daily": [10] } });
        daybit
            .send(&format!("PUT /v1/tracks/{track}"), keys)
            .await
            .is(201);
        check_all_in(&daybit, "100", &track).await;
    }
    archive_on(first.plus(300)).await;
    let more = bytes_per_user(&redis) - before;
    println!("| More after {CAMPAIGNS} campaigns have ended and been archived | {more:.0} |");
}
