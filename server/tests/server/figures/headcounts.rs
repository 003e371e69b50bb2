//! Headcounts, retention, groups and boards, against plain sets.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use daybit_shared::{Day, Month};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::harness::*;

const USERS: u32 = 12;

/// The days that each user has checked, by user number.
type Checked = [BTreeSet<Day>; USERS as usize];

fn count_users(checked: &Checked, fits: impl Fn(&BTreeSet<Day>) -> bool) -> usize {
    checked.iter().filter(|days| fits(days)).count()
}

/// Does something at random, both on the server and to `checked`.
async fn act(daybit: &Daybit, dice: &mut StdRng, checked: &mut Checked, today: Day) {
    let id = dice.random_range(0..USERS);
    let day = today.plus(-dice.random_range(1..70));
    let user = daybit.user(&id.to_string());
    let days = &mut checked[id as usize];

    match dice.random_range(0..20) {
        0..8 => {
            let check_in = user.check_in().await.ok();
            if let Some(day) = check_in["day"].as_str() {
                days.insert(day.parse().unwrap());
            }
        }
        8..11 => {
            if user.make_up(&day.to_string()).await.status == Some(201) {
                days.insert(day);
            }
        }
        11..15 => {
            let first = day.plus(-15);
            user.import(&format!("{first}..{day}")).await.ok();
            days.extend(first.through(day));
        }
        15..18 => {
            let status = ["missed", "frozen"][dice.random_range(0..2)];
            user.correct(&day.to_string(), status).await.ok();
            days.remove(&day);
        }
        18 => {
            user.erase().await.ok();
            days.clear();
        }
        _ => {
            daybit.send("POST /v1/archive", json!({})).await.ok();
        }
    }
}

async fn compare_headcounts(daybit: &Daybit, checked: &Checked, from: Day, to: Day) {
    let mut headcounts = Vec::new();
    for day in from.through(to) {
        let users = count_users(checked, |days| days.contains(&day));
        headcounts.push(json!({ "day": day, "users": users }));
    }
    daybit
        .get(&format!("/v1/stats/days?from={from}&to={to}"))
        .await
        .has(json!({ "days": headcounts }));
}

async fn compare_active(daybit: &Daybit, checked: &Checked, from: Day, to: Day) {
    let span: BTreeSet<Day> = from.through(to).collect();
    let any = count_users(checked, |days| !days.is_disjoint(&span));
    let every = count_users(checked, |days| days.is_superset(&span));
    daybit
        .get(&format!("/v1/stats/active?from={from}&to={to}"))
        .await
        .has(json!({ "any": any, "every": every }));
}

async fn compare_retention(daybit: &Daybit, checked: &Checked, day: Day) {
    let back_after = |gap| {
        count_users(checked, |days| {
            days.contains(&day) && days.contains(&day.plus(gap))
        })
    };
    let retention = json!({
        "users": count_users(checked, |days| days.contains(&day)),
        "retained": { "1": back_after(1), "30": back_after(30) },
    });
    daybit
        .get(&format!("/v1/stats/retention?day={day}&days=1,30"))
        .await
        .has(retention);
}

async fn compare_group(daybit: &Daybit, checked: &Checked, group: [u32; 2], month: Month) {
    let [one, other] = group.map(|id| &checked[id as usize]);
    let mut any_days = Vec::new();
    let mut every_days = Vec::new();
    for day in month.days() {
        if one.contains(&day) || other.contains(&day) {
            any_days.push(day.number());
        }
        if one.contains(&day) && other.contains(&day) {
            every_days.push(day.number());
        }
    }

    let query = json!({ "users": group, "month": month });
    daybit
        .send("POST /v1/stats/group", query)
        .await
        .has(json!({ "any_days": any_days, "every_days": every_days }));
}

/// The entries of the board that ranks `states` by the number at a JSON pointer.
fn board_of(states: &[Value], pointer: &str) -> Vec<Value> {
    let value_of = |state: &Value| state.pointer(pointer).unwrap().as_i64().unwrap();
    let mut ranked: Vec<&Value> = states.iter().filter(|state| value_of(state) != 0).collect();
    ranked.sort_by_key(|state| (Reverse(value_of(state)), state["user"].as_str()));

    let mut entries = Vec::new();
    for state in &ranked {
        let value = value_of(state);
        let ahead = ranked.iter().filter(|other| value_of(other) > value);
        let rank = 1 + ahead.count();
        entries.push(json!({ "rank": rank, "user": state["user"], "value": value }));
    }
    entries
}

#[tokio::test]
async fn any_redis_every_figure_equals_a_plain_set_calculation() {
    let daybit = Daybit::start("freezes.earn_every = 2").await;
    let mut dice = StdRng::seed_from_u64(7);
    let mut checked = Checked::default();

    for today in Day::new(2026, 8, 10).unwrap().through(Day::LAST).take(45) {
        daybit.noon(&today.to_string()).await;
        for _ in 0..8 {
            act(&daybit, &mut dice, &mut checked, today).await;
        }

        let from = today.plus(-dice.random_range(0..80));
        let to = from.plus(dice.random_range(0..9));
        let group = [dice.random_range(0..USERS), dice.random_range(0..USERS)];
        compare_headcounts(&daybit, &checked, from, to).await;
        compare_active(&daybit, &checked, from, to).await;
        compare_retention(&daybit, &checked, from).await;
        compare_group(&daybit, &checked, group, from.month()).await;
    }

    let everyone = json!({ "users": Vec::from_iter(0..USERS) });
    let answer = daybit.send("POST /v1/states", everyone).await.ok();
    let states = answer["states"].as_array().unwrap();
    for (by, pointer) in [
        ("current", "/streak/current"),
        ("longest", "/streak/longest"),
        ("month", "/month/count"),
        ("points", "/points"),
    ] {
        daybit
            .get(&format!("/v1/leaderboard?by={by}"))
            .await
            .has(json!({ "entries": board_of(states, pointer) }));
    }
}

#[tokio::test]
async fn any_redis_old_bitmaps_are_dropped_and_a_longer_setting_brings_them_back() {
    let (mut daybit, redis) = Daybit::with_redis("stats.days = 10").await;
    daybit.user("42").daily("2026-08-01 2026-08-20").await;

    daybit.cli(&["archive"]).await;
    daybit
        .get("/v1/stats/active?from=2026-08-10&to=2026-08-20")
        .await
        .has(json!({ "any": 1 }));
    assert!(redis.key("*:d:*").ends_with("2026-08-20"));
    daybit
        .get("/v1/stats/active?from=2026-08-09&to=2026-08-20")
        .await
        .refused(400, "invalid_request")
        .says("stats.days");

    daybit.process.kill();
    let longer = daybit.sibling("", &redis.url()).start().await;
    longer
        .get("/v1/stats/days?from=2026-08-01&to=2026-08-01")
        .await
        .has(json!({ "days": [{ "users": 1 }] }));
}
