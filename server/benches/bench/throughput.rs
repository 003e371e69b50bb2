//! daybit beside its baselines, on one Redis, in alternating rounds.

use std::time::{Duration, Instant};

use jsonwebtoken::{EncodingKey, Header};

use crate::load::{self, CONNECTIONS, Run, each};
use crate::outbox::catch_up;
use crate::report::{Table, median};
use crate::requests::{self, check_in, request};
use crate::resident::megabytes;
use crate::{baselines, harness::*};

const USERS: usize = 60_000;
const READS: usize = 20_000;
const BATCH: usize = 1000;

const LIMIT: &str = "The limit: one SETBIT";
const RECIPE: &str = "The recipe";
const NEW: &str = "Check-in, new user";
const REGULAR: &str = "Check-in, user with history";
const PAGE: &str = "Month page";

pub(crate) async fn side_by_side() {
    let (daybit, redis) = Daybit::with_redis("make_up.per_month = 9").await;
    let (_baselines, baseline_port) = baselines::start(&redis, daybit.folder()).await;
    for first in (0..USERS).step_by(10_000) {
        let user = |user| json!({ "user": user, "zone": "Europe/Berlin", "days": days("2026-07-24..2026-08-06") });
        daybit
            .send(
                "POST /v1/import",
                json!({ "users": Vec::from_iter((first..first + 10_000).map(user)) }),
            )
            .await
            .ok();
    }
    let key = EncodingKey::from_secret(SECRET.as_bytes()).unwrap();
    let token = |user| {
        jsonwebtoken::encode(
            &Header::default(),
            &json!({ "sub": user, "exp": u32::MAX }),
            &key,
        )
        .unwrap()
    };
    let tokens: Vec<_> = (0..READS).map(token).collect();

    let (mut table, mut lags, port) = (Table::default(), Vec::new(), daybit.port);
    for (round, (today, missed)) in days("2026-08-07..2026-08-11")
        .iter()
        .zip(days("2026-07-15..2026-07-19"))
        .enumerate()
    {
        daybit.noon(today).await;
        baselines::reset(&redis, USERS);
        catch_up(&daybit).await;
        table.add(
            LIMIT,
            each(baseline_port, USERS, 200, |user| {
                request(&format!("POST /limit/{user}"), KEY, "")
            })
            .await,
        );
        table.add(
            RECIPE,
            each(baseline_port, READS, 200, |user| {
                request(&format!("POST /recipe/{user}"), KEY, "")
            })
            .await,
        );

        let mut write = async |name, run: Run| {
            lags.push((
                name,
                run.latencies.len() as f64,
                run.seconds,
                catch_up(&daybit).await,
            ));
            table.add(name, run);
        };
        write(
            NEW,
            each(port, USERS, 201, |user| {
                check_in(format_args!("new-{round}-{user}"))
            })
            .await,
        )
        .await;
        write(
            REGULAR,
            each(port, USERS - READS, 201, |user| check_in(user + READS)).await,
        )
        .await;
        write(
            "Check-in, by token",
            each(port, READS, 201, |user| {
                request("POST /v1/me/check-ins", &tokens[user], "")
            })
            .await,
        )
        .await;
        let make_up = |user| {
            request(
                &format!("POST /v1/users/{user}/make-ups"),
                KEY,
                &format!(r#"{{"day":"{missed}"}}"#),
            )
        };
        write("Make-up", each(port, READS, 201, make_up).await).await;
        let batch = |number| {
            (number < USERS / BATCH).then(|| {
                requests::batch(
                    number * BATCH..(number + 1) * BATCH,
                    &format!("batch-{round}-"),
                )
            })
        };
        let Run { seconds, latencies } = load::drive(port, 4, 200, batch).await;
        write(
            "Check-in, in batches of 1,000",
            Run {
                seconds,
                latencies: latencies.repeat(BATCH),
            },
        )
        .await;
        let headcount = json!({ "days": [{ "users": 3 * USERS }] });
        daybit
            .get(&format!("/v1/stats/days?from={today}&to={today}"))
            .await
            .has(headcount);

        table.add(
            PAGE,
            each(port, READS, 200, |user| request("GET /", &tokens[user], "")).await,
        );
        for (name, rest) in [
            ("A month's count", "/months?from=2026-08&to=2026-08"),
            ("One day", "/days/2026-08-03"),
            ("The streak", ""),
        ] {
            table.add(
                name,
                each(port, READS, 200, |user| {
                    request(&format!("GET /v1/users/{user}{rest}"), KEY, "")
                })
                .await,
            );
        }
    }
    table.print();
    for name in [NEW, REGULAR] {
        let rounds = || lags.iter().filter(|(measured, ..)| *measured == name);
        let (entries, lag) = (
            median(rounds().map(|(.., (entries, _))| *entries)),
            median(rounds().map(|(.., (_, lag))| *lag)),
        );
        let sustained =
            median(rounds().map(|(_, count, seconds, (_, lag))| count / (seconds + lag)));
        let against = table.rate(name) / table.rate(RECIPE);
        println!(
            "{name}: {against:.1}x the recipe. {entries:.0} in the outbox at the end, drained in {lag:.1} s; counting that, {sustained:.0} a second"
        );
    }
    println!(
        "The server's peak resident memory: {:.0} MB",
        megabytes(daybit.process.id(), "VmHWM").unwrap_or(f64::NAN)
    );
    let chart = table.chart(&[
        LIMIT,
        RECIPE,
        NEW,
        REGULAR,
        "Check-in, in batches of 1,000",
        PAGE,
    ]);
    std::fs::write(
        concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../docs/pictures/throughput.svg"
        ),
        chart,
    )
    .unwrap();
}

pub(crate) async fn burst() {
    let (daybit, _redis) = Daybit::with_redis("").await;
    let end = Instant::now() + Duration::from_secs(60);
    let run = load::drive(daybit.port, CONNECTIONS, 201, |user| {
        (Instant::now() < end).then(|| check_in(user))
    })
    .await;
    let (entries, seconds) = catch_up(&daybit).await;
    println!(
        "{} check-ins in 60 s, {:.0} a second. {entries:.0} in the outbox at the end, drained in {seconds:.1} s",
        run.latencies.len(),
        run.rate()
    );
    assert_eq!(
        daybit.database().count("events").await,
        run.latencies.len() as i64
    );
}
