//! A fault on each evening, just as the reminders fall due, while users check in and move.

use std::collections::HashSet;

use chrono::{DateTime, Days, TimeDelta, TimeZone, Utc};
use chrono_tz::America::New_York;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::Value;

use super::site::{Acknowledgement, Site};
use super::{number_from_env, topology::Topology};
use crate::harness::*;

const RULES: &str = "notices = { remind_at = '20:00', streak_lost = true }\n";

/// Each day so many of each role begin a streak. On the next evening a sleeper does nothing, a
/// racer checks in, and a mover goes to where it is an hour earlier.
const USERS_PER_ROLE: usize = 10;
const ROLES: [&str; 3] = ["sleeper", "racer", "mover"];

#[derive(Clone, Copy, Debug)]
enum Disruption {
    KillServer,
    FailOver,
    KillPrimary,
    LoseRedis,
}

#[tokio::test]
async fn each_notice_comes_once() {
    let redis = Topology::Sentinel(WatchedPair::start().await.into());
    let mut site = Site::start(RULES, redis, Acknowledgement::ByReplica).await;
    let mut dice = StdRng::seed_from_u64(number_from_env("DAYBIT_FAULT_SEED", 1));
    let mut evenings = 0;
    for _ in 0..number_from_env("DAYBIT_FAULT_ROUNDS", 1) {
        let mut disruptions = [
            Disruption::KillServer,
            Disruption::FailOver,
            Disruption::KillPrimary,
            Disruption::LoseRedis,
        ];
        disruptions.shuffle(&mut dice);
        for disruption in disruptions {
            go_to(&mut site, noon_of(evenings)).await;
            begin_streaks(&site.steady, evenings).await;
            go_to(&mut site, noon_of(evenings + 1)).await;
            let head_start = std::time::Duration::from_millis(dice.random_range(0..300));
            spend_evening(&mut site, evenings, disruption, head_start).await;
            evenings += 1;
        }
    }
    go_to(&mut site, noon_of(evenings + 1)).await;
    audit(&site.steady, evenings).await;
}

/// New York's clocks go forward on day 2.
fn noon_of(day: u64) -> DateTime<Utc> {
    let first = New_York.with_ymd_and_hms(2026, 3, 6, 12, 0, 0).unwrap();
    (first + Days::new(day)).to_utc()
}

fn users(role: &str, day: u64) -> impl Iterator<Item = String> {
    (0..USERS_PER_ROLE).map(move |number| format!("{role}-{day}-{number}"))
}

async fn go_to(site: &mut Site, now: DateTime<Utc>) {
    if now != site.now {
        site.now = now;
        site.set_clocks(now).await;
    }
    site.steady.notices_done().await;
}

async fn repeat(request: impl AsyncFn() -> Reply) {
    until("a request is answered", async || {
        matches!(request().await.status, Some(200..300))
    })
    .await;
}

async fn begin_streaks(daybit: &Api, day: u64) {
    let check_in = async |id: String| {
        let user = daybit.user(&id);
        repeat(async || user.check_in_with(json!({ "zone": New_York.name() })).await).await;
    };
    join_all(ROLES.iter().flat_map(|role| users(role, day)).map(check_in)).await;
}

async fn spend_evening(
    site: &mut Site,
    day: u64,
    disruption: Disruption,
    head_start: std::time::Duration,
) {
    let daybit = Api::clone(&site.steady);
    site.redis.pairs()[0].wait_for_replica().await;
    site.now += TimeDelta::hours(8);
    site.set_clocks(site.now).await;

    let racers = users("racer", day).map(async |id| {
        repeat(async || daybit.user(&id).check_in().await).await;
    });
    let movers = users("mover", day).map(async |id| {
        let zone = json!({ "zone": "America/Chicago" });
        repeat(async || daybit.user(&id).settings(zone.clone()).await).await;
    });
    let fault = async {
        tokio::time::sleep(head_start).await;
        deal(site, disruption).await;
    };
    tokio::join!(join_all(racers), join_all(movers), fault);
    until("it serves again", async || daybit.is_ready().await).await;
    go_to(site, site.now + TimeDelta::hours(1)).await;
}

async fn deal(site: &mut Site, disruption: Disruption) {
    match disruption {
        Disruption::KillServer => site.rebuilder.restart(&site.now.to_rfc3339()).await,
        Disruption::FailOver => site.redis.fail_over(0).await,
        Disruption::KillPrimary => {
            site.redis.pairs()[0].primary.process.kill();
            site.redis.fail_over(0).await;
        }
        Disruption::LoseRedis => {
            site.redis.pairs()[0].primary.run::<()>(&["FLUSHALL"]);
            site.rebuild_redis().await;
        }
    }
}

async fn audit(daybit: &Api, evenings: u64) {
    let feed = daybit.all_events("/v1/events").await;
    let mut seen = HashSet::new();
    for event in feed.iter().filter(|event| event["day"].is_string()) {
        let about =
            |kind: &Value| format!("{kind} {} {}", event["user"], event["day"]).replace('"', "");
        let is_untrue =
            event["type"] == "reminder.due" && seen.contains(&about(&json!("day.checked")));
        assert!(!is_untrue, "a reminder follows its day's check-in: {event}");
        assert!(seen.insert(about(&event["type"])), "it came twice: {event}");
    }
    for day in 0..evenings {
        let missed = noon_of(day + 1).date_naive();
        for user in users("sleeper", day).chain(users("mover", day)) {
            for kind in ["reminder.due", "streak.lost"] {
                let wanted = format!("{kind} {user} {missed}");
                assert!(seen.contains(&wanted), "it never came: {wanted}");
            }
        }
    }
}
