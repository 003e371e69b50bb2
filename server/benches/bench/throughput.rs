//! daybit beside its baselines, in alternating rounds.

use std::fs;
use std::time::{Duration, Instant};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::hmac;

use crate::backlog::catch_up;
use crate::baselines::{self, Baseline};
use crate::harness::*;
use crate::load::{self, BATCH_CONNECTIONS, CONNECTIONS, Run, each};
use crate::report::{Table, median};
use crate::requests::{self, check_in, request};
use crate::resident::peak_megabytes;

const USERS: usize = 60_000;
/// So many of the users have a token, and take part in the shorter measures.
const READS: usize = 20_000;
/// So many more have a history, and come in no order. Each then lies on another page of the database.
const SCATTERED_USERS: usize = 20_000;
const BATCH: usize = 1000;

const BARE_SETBIT: &str = "Bare SETBIT";
const RECIPE: &str = "The recipe";
const FASTIFY: &str = "The recipe, pipelined on Fastify";
const NEW: &str = "Check-in, new user";
const REGULAR: &str = "Check-in, user with history";
const SCATTERED: &str = "The same, in random order";
const BATCHES: &str = "Check-in, in batches of 1,000";
const PAGE: &str = "Month page";

/// A ladder of several rungs puts the reward strip on the month page.
const CONFIG: &str = "make_up.per_month = 9
rewards = { daily = [5, 5, 10, 10, 15, 15, 30], cycle = true }";

const CHART: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../docs/pictures/throughput.svg"
);

pub(crate) async fn side_by_side() {
    let (daybit, _own_redis) = Daybit::with_redis(CONFIG).await;
    // Redis is the baselines' only store, so it has to be as durable as daybit's database.
    let redis = RedisServer::start(&["--appendonly", "yes", "--appendfsync", "always"]).await;
    let axum = Baseline::on_axum(&redis, daybit.folder()).await;
    let fastify = Baseline::on_fastify(&redis, daybit.folder()).await;
    import_histories(&daybit).await;
    let mut rounds = Rounds {
        daybit: &daybit,
        tokens: tokens(),
        table: Table::default(),
        writes: Vec::new(),
    };

    let missed_days = days("2026-07-15..2026-07-19");
    for (round, today) in days("2026-08-07..2026-08-11").iter().enumerate() {
        daybit.noon(today).await;
        baselines::reset(&redis, USERS);
        catch_up(&daybit).await;

        rounds.measure_baselines(&axum, &fastify).await;
        rounds.measure_writes(round, &missed_days[round]).await;
        daybit
            .get(&format!("/v1/stats/days?from={today}&to={today}"))
            .await
            .has(json!({ "days": [{ "users": 3 * USERS + SCATTERED_USERS }] }));
        rounds.measure_reads().await;
    }

    rounds.table.print();
    rounds.print_backlog(NEW);
    rounds.print_backlog(REGULAR);
    let peak = peak_megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    println!("The server's peak resident memory: {peak:.0} MB");

    let chart = rounds.table.chart(
        &[BARE_SETBIT, RECIPE, FASTIFY],
        &[NEW, REGULAR, SCATTERED, BATCHES, PAGE],
    );
    fs::write(CHART, chart).unwrap();
}

/// Gives every user the streak that the recipe's users have.
async fn import_histories(daybit: &Api) {
    let streak = days("2026-07-24..2026-08-06");
    for first in (0..USERS + SCATTERED_USERS).step_by(10_000) {
        let users: Vec<_> = (first..first + 10_000)
            .map(|user| json!({ "user": user, "zone": "Europe/Berlin", "days": streak }))
            .collect();
        daybit
            .send("POST /v1/import", json!({ "users": users }))
            .await
            .ok();
    }
}

fn tokens() -> Vec<String> {
    let key = hmac::Key::new(hmac::HMAC_SHA256, SECRET.as_bytes());
    let header = BASE64_URL_SAFE_NO_PAD.encode(r#"{"typ":"JWT","alg":"HS256"}"#);
    let token = |user| {
        let claims = json!({ "sub": user, "exp": u32::MAX });
        let claims = BASE64_URL_SAFE_NO_PAD.encode(claims.to_string());
        let message = format!("{header}.{claims}");
        let signature = BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&key, message.as_bytes()));
        format!("{message}.{signature}")
    };
    (0..READS).map(token).collect()
}

/// One round of one kind of write, and what it left for the boards to do.
struct WriteRound {
    name: &'static str,
    requests: usize,
    seconds: f64,
    /// Until the boards had caught up.
    lag_seconds: f64,
}

impl WriteRound {
    /// The rate, counting the time until the boards had caught up.
    fn sustained_rate(&self) -> f64 {
        self.requests as f64 / (self.seconds + self.lag_seconds)
    }
}

/// What the rounds have measured so far.
struct Rounds<'a> {
    daybit: &'a Api,
    tokens: Vec<String>,
    table: Table,
    writes: Vec<WriteRound>,
}

impl Rounds<'_> {
    async fn measure_baselines(&mut self, axum: &Baseline, fastify: &Baseline) {
        let port = axum.port;
        let limit = |user| request(&format!("POST /limit/{user}"), KEY, "");
        self.table
            .add(BARE_SETBIT, each(port, USERS, 200, limit).await);

        let recipe = |user| request(&format!("POST /recipe/{user}"), KEY, "");
        self.table.add(RECIPE, each(port, READS, 200, recipe).await);
        self.table
            .add(FASTIFY, each(fastify.port, USERS, 200, recipe).await);
    }

    async fn measure_writes(&mut self, round: usize, missed_day: &str) {
        let port = self.daybit.port;

        let as_new_user = |user| check_in(format_args!("new-{round}-{user}"));
        let run = each(port, USERS, 201, as_new_user).await;
        self.add_write(NEW, run).await;

        let run = each(port, USERS - READS, 201, |user| check_in(user + READS)).await;
        self.add_write(REGULAR, run).await;

        let scattered = |place| check_in(USERS + requests::scattered(place, SCATTERED_USERS));
        let run = each(port, SCATTERED_USERS, 201, scattered).await;
        self.add_write(SCATTERED, run).await;

        let by_token = |user: usize| request("POST /v1/me/check-ins", &self.tokens[user], "");
        let run = each(port, READS, 201, by_token).await;
        self.add_write("Check-in, by token", run).await;

        let make_up = |user| {
            let body = format!(r#"{{"day":"{missed_day}"}}"#);
            request(&format!("POST /v1/users/{user}/make-ups"), KEY, &body)
        };
        let run = each(port, READS, 201, make_up).await;
        self.add_write("Make-up", run).await;

        let batch = |number| {
            let users = number * BATCH..(number + 1) * BATCH;
            (number < USERS / BATCH).then(|| requests::batch(users, &format!("batch-{round}-")))
        };
        let run = load::drive(port, BATCH_CONNECTIONS, 200, batch).await;
        self.add_write(BATCHES, run.of_items(BATCH)).await;
    }

    /// Lets the boards catch up, so that the next measure does not pay for this one.
    async fn add_write(&mut self, name: &'static str, run: Run) {
        let lag_seconds = catch_up(self.daybit).await;
        self.writes.push(WriteRound {
            name,
            requests: run.latencies.len(),
            seconds: run.seconds,
            lag_seconds,
        });
        self.table.add(name, run);
    }

    async fn measure_reads(&mut self) {
        let port = self.daybit.port;

        let page = |user: usize| request("GET /", &self.tokens[user], "");
        self.table.add(PAGE, each(port, READS, 200, page).await);

        for (name, rest) in [
            ("A month's count", "/months?from=2026-08&to=2026-08"),
            ("One day", "/days/2026-08-03"),
            ("The streak", ""),
        ] {
            let read = |user| request(&format!("GET /v1/users/{user}{rest}"), KEY, "");
            self.table.add(name, each(port, READS, 200, read).await);
        }
    }

    fn print_backlog(&self, name: &str) {
        let rounds = || self.writes.iter().filter(|round| round.name == name);
        let lag = median(rounds().map(|round| round.lag_seconds));
        let sustained = median(rounds().map(WriteRound::sustained_rate));
        let against = |baseline| self.table.rate(name) / self.table.rate(baseline);
        println!(
            "{name}: {:.2}x the recipe, and {:.2}x on Fastify. The boards had caught up \
             {lag:.1} s later; counting that, {sustained:.0} a second",
            against(RECIPE),
            against(FASTIFY)
        );
    }
}

pub(crate) async fn burst() {
    let (daybit, _redis) = Daybit::with_redis("").await;
    let end = Instant::now() + Duration::from_secs(60);
    let until_the_end = |user| (Instant::now() < end).then(|| check_in(user));
    let run = load::drive(daybit.port, CONNECTIONS, 201, until_the_end).await;
    let seconds = catch_up(&daybit).await;

    let check_ins = run.latencies.len();
    let rate = run.rate();
    println!(
        "{check_ins} check-ins in 60 s, {rate:.0} a second. \
         The boards had caught up {seconds:.1} s later"
    );
    assert_eq!(daybit.database().count("events").await, check_ins as i64);
}
