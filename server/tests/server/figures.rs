use std::collections::BTreeSet;

use daybit_shared::Day;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::harness::*;

/// Pairs of a user and a checked day.
type Checked = BTreeSet<(u32, Day)>;

const USERS: u32 = 12;

async fn act(daybit: &Daybit, dice: &mut StdRng, checked: &mut Checked, today: Day) {
    let (id, day) = (
        dice.random_range(0..USERS),
        today.plus(-dice.random_range(1..70)),
    );
    let user = daybit.user(&id.to_string());
    match dice.random_range(0..20) {
        0..8 => checked.extend(
            user.check_in().await.ok()["day"]
                .as_str()
                .map(|day| (id, day.parse().unwrap())),
        ),
        8..11 => checked.extend(
            (user.make_up(&day.to_string()).await.status == Some(201)).then_some((id, day)),
        ),
        11..15 => {
            user.import(&format!("{}..{day}", day.plus(-15))).await.ok();
            checked.extend(day.plus(-15).through(day).map(|day| (id, day)));
        }
        15..18 => {
            user.correct(
                &day.to_string(),
                ["missed", "frozen"][dice.random_range(0..2)],
            )
            .await
            .ok();
            checked.remove(&(id, day));
        }
        18 => {
            user.erase().await.ok();
            checked.retain(|(other, _)| *other != id);
        }
        _ => drop(daybit.send("POST /v1/archive", json!({})).await.ok()),
    }
}

async fn compare(daybit: &Daybit, dice: &mut StdRng, checked: &Checked, today: Day) {
    let from = today.plus(-dice.random_range(0..80));
    let (to, month, has) = (
        from.plus(dice.random_range(0..9)),
        from.month(),
        |user, day| checked.contains(&(user, day)),
    );
    let count = |fits: &dyn Fn(u32) -> bool| (0..USERS).filter(|user| fits(*user)).count();

    let days: Vec<_> = from
        .through(to)
        .map(|day| json!({ "day": day, "users": count(&|user| has(user, day)) }))
        .collect();
    daybit
        .get(&format!("/v1/stats/days?from={from}&to={to}"))
        .await
        .has(json!({ "days": days }));
    let any = count(&|user| from.through(to).any(|day| has(user, day)));
    let every = count(&|user| from.through(to).all(|day| has(user, day)));
    daybit
        .get(&format!("/v1/stats/active?from={from}&to={to}"))
        .await
        .has(json!({ "any": any, "every": every }));
    let [users, next, later] =
        [0, 1, 30].map(|later| count(&|user| has(user, from) && has(user, from.plus(later))));
    let retention = json!({ "users": users, "retained": { "1": next, "30": later } });
    daybit
        .get(&format!("/v1/stats/retention?day={from}&days=1,30"))
        .await
        .has(retention);

    let group = [dice.random_range(0..USERS), dice.random_range(0..USERS)];
    let days_with = |least| {
        month
            .days()
            .filter(|day| group.iter().filter(|user| has(**user, *day)).count() >= least)
            .map(Day::number)
            .collect::<Vec<_>>()
    };
    let days = json!({ "any_days": days_with(1), "every_days": days_with(2) });
    daybit
        .send(
            "POST /v1/stats/group",
            json!({ "users": group, "month": month }),
        )
        .await
        .has(days);
}

#[tokio::test]
async fn every_figure_equals_a_plain_set_calculation() {
    let daybit = Daybit::start("freezes.earn_every = 2").await;
    let (mut dice, mut checked) = (StdRng::seed_from_u64(7), Checked::new());
    for today in Day::new(2026, 8, 10).unwrap().through(Day::LAST).take(45) {
        daybit.noon(&today.to_string()).await;
        for _ in 0..8 {
            act(&daybit, &mut dice, &mut checked, today).await;
        }
        compare(&daybit, &mut dice, &checked, today).await;
    }

    daybit.drained().await;
    let states = daybit
        .send(
            "POST /v1/states",
            json!({ "users": Vec::from_iter(0..USERS) }),
        )
        .await
        .ok();
    for (by, field) in [
        ("current", "/streak/current"),
        ("longest", "/streak/longest"),
        ("month", "/month/count"),
        ("points", "/points"),
    ] {
        let values = states["states"].as_array().unwrap().iter().map(|state| {
            (
                -state.pointer(field).unwrap().as_i64().unwrap(),
                state["user"].as_str(),
            )
        });
        let ranked: BTreeSet<_> = values.filter(|(value, _)| *value != 0).collect();
        let rank = |value: i64| 1 + ranked.iter().filter(|(other, _)| *other < value).count();
        let entries: Vec<_> = ranked
            .iter()
            .map(|(value, user)| json!({ "rank": rank(*value), "user": user, "value": -value }))
            .collect();
        daybit
            .get(&format!("/v1/leaderboard?by={by}"))
            .await
            .has(json!({ "entries": entries }));
    }
}

#[tokio::test]
async fn old_bitmaps_are_dropped_and_a_longer_setting_does_not_pretend_to_have_them() {
    let (daybit, redis) = Daybit::with_redis("stats.days = 10").await;
    daybit.user("42").daily("2026-08-01 2026-08-20").await;
    daybit.cli(&["archive"]).await;
    assert!(redis.key("*:d:*").ends_with("2026-08-20"));
    daybit
        .get("/v1/stats/active?from=2026-08-10&to=2026-08-20")
        .await
        .has(json!({ "any": 1 }));
    daybit
        .get("/v1/stats/active?from=2026-08-09&to=2026-08-20")
        .await
        .refused(400, "invalid_request")
        .says("stats.days");
    let longer = daybit.sibling("", &redis.url()).start().await;
    longer
        .get("/v1/stats/days?from=2026-08-01&to=2026-08-01")
        .await
        .refused(400, "invalid_request");
}
