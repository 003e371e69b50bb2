//! Adds any number of users to the sample, stored just as format 1 would have stored them.
//!
//! Each checked in on the first days of July 2026, for 10 points a day. The bytes are spelled out
//! here, so that they cannot follow a change in the server.

use std::collections::HashMap;

use daybit_shared::Day;
use serde::Serialize;
use serde_json::Value;

use super::sample::Sample;
use crate::harness::{Database, RedisServer};

/// The position of the sample's last event in SQL. The crowd's come next.
const SAMPLE_END: usize = 44;
/// Months since 1970-01.
const JULY: u32 = 678;
/// Stands for no month in `standings`.
const NO_MONTH: u32 = 96_359;
const JULY_BEGINS: usize = 1_782_864_000;
const DAY_SECONDS: usize = 86_400;
const DAILY_POINTS: usize = 10;
/// A revision is the real time of a write, in milliseconds.
const FIRST_REVISION: usize = 1_782_907_200_000;
const ROWS_AT_ONCE: usize = 5000;

#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    pub(crate) users: usize,
    /// At most 31.
    pub(crate) days: usize,
}

impl Crowd {
    pub(crate) fn id(user: usize) -> String {
        format!("crowd-{user}")
    }

    pub(crate) fn event_count(self) -> usize {
        self.users * self.days
    }

    /// Events are numbered from 0, in the feed's order: a day at a time.
    pub(crate) fn position(event: usize) -> usize {
        SAMPLE_END + 1 + event
    }

    pub(crate) fn event(self, event: usize) -> Value {
        self.check_in(event).body().parse().unwrap()
    }

    pub(crate) fn ledger(self, user: usize) -> Vec<Value> {
        let events = (user..self.event_count()).step_by(self.users);
        events.map(|event| self.event(event)).collect()
    }

    /// No server may have run on the sample yet.
    pub(crate) async fn join(self, sample: &Sample) {
        self.fill_redis(&sample.redis);

        let database = &sample.database;
        insert(database, "standings", self.users, |user| {
            self.standing(user)
        })
        .await;
        let event_row = |event| self.check_in(event).row();
        insert(database, "events", self.event_count(), event_row).await;

        let end = SAMPLE_END + self.event_count();
        let extend_feed = format!("UPDATE installation SET last_position = {end}");
        database.run(&extend_feed).await;
    }

    fn check_in(self, event: usize) -> CheckIn {
        CheckIn {
            position: Self::position(event),
            user: Self::id(event % self.users),
            day: event / self.users + 1,
        }
    }

    fn standing(self, user: usize) -> String {
        let id = Self::id(user);
        let life = incarnation(user);
        let days = self.days;
        let revision = revision(days);
        let streak_until = JULY_BEGINS + (days + 1) * DAY_SECONDS;
        let month_until = JULY_BEGINS + 31 * DAY_SECONDS;
        let points = days * DAILY_POINTS;
        format!(
            "('{id}', {life}, {revision}, '', 0, {days}, {streak_until}, {days}, {month_until}, \
             {days}, {points}, {JULY}, {NO_MONTH})"
        )
    }

    fn fill_redis(self, redis: &RedisServer) {
        let mut connection = redis.connection();
        let month_bitmap = (u32::MAX << (32 - self.days)).to_be_bytes();
        let mut next_bits = HashMap::new();

        for users in Vec::from_iter(0..self.users).chunks(ROWS_AT_ONCE) {
            let mut commands = redis::pipe();
            for &user in users {
                let id = Self::id(user);
                let stem = format!("daybit:{{{}}}", shard(&id));
                let counter = format!("{stem}:bits");
                let bit = next_bits.entry(counter.clone()).or_insert_with(|| {
                    let taken: Option<u32> = redis.run(&["GET", &counter]);
                    taken.unwrap_or(0)
                });

                commands.set(format!("{stem}:u:{id}"), self.record(user, *bit));
                commands.set(format!("{stem}:m:2026-07:{id}"), &month_bitmap);
                for day in 1..=self.days {
                    commands.setbit(format!("{stem}:d:2026-07-{day:02}"), *bit as usize, true);
                }
                *bit += 1;
                commands.set(counter, *bit);
            }
            commands.exec(&mut connection).unwrap();
        }
    }

    fn record(self, user: usize, bit: u32) -> Vec<u8> {
        let body = RecordBody {
            incarnation: incarnation(user),
            revision: revision(self.days) as u64,
            points: (self.days * DAILY_POINTS) as i64,
            last_today: Day::new(2026, 7, self.days as u32).unwrap().index(),
            best_streak: self.days as u32,
            earliest: Some(JULY),
            months: vec![OpenMonth {
                month: JULY,
                other_marks: None,
            }],
            ..RecordBody::default()
        };
        let version = incarnation(user).to_be_bytes();

        let mut record = vec![1];
        record.extend(version);
        record.extend(bit.to_be_bytes());
        record.extend(postcard::to_allocvec(&body).unwrap());
        record
    }
}

/// In postcard, an option that is `None` and a number that is 0 are each one zero byte.
#[derive(Default, Serialize)]
struct RecordBody {
    incarnation: u64,
    revision: u64,
    no_settings: [u8; 3],
    points: i64,
    no_freezes_or_cards: [u8; 2],
    last_today: u32,
    best_streak: u32,
    no_make_ups_or_zone_changes: [u8; 4],
    no_summary: [u8; 5],
    nothing_forgotten: u8,
    earliest: Option<u32>,
    months: Vec<OpenMonth>,
}

#[derive(Serialize)]
struct OpenMonth {
    month: u32,
    other_marks: Option<[u32; 3]>,
}

struct CheckIn {
    position: usize,
    user: String,
    /// Of July.
    day: usize,
}

impl CheckIn {
    fn id(&self) -> String {
        let millis = FIRST_REVISION + self.position;
        format!("evt_{millis:012x}{:016x}", scatter(self.position))
    }

    fn body(&self) -> String {
        let Self { user, day, .. } = self;
        let id = self.id();
        format!(
            "{{\"id\":\"{id}\",\"version\":1,\"type\":\"day.checked\",\"user\":\"{user}\",\
             \"at\":\"2026-07-{day:02}T12:00:00Z\",\"points\":{DAILY_POINTS},\"freezes\":0,\
             \"cards\":0,\"day\":\"2026-07-{day:02}\",\"status\":\"checked\",\
             \"streak_length\":{day}}}"
        )
    }

    fn row(&self) -> String {
        let Self {
            position,
            user,
            day,
        } = self;
        let id = self.id();
        let revision = revision(*day);
        let noon = JULY_BEGINS + day * DAY_SECONDS - DAY_SECONDS / 2;
        let body = self.body();
        format!(
            "({position}, '{id}', '{user}', {revision}, 'day.checked', {noon}, {DAILY_POINTS}, \
             0, 0, 0, '{body}')"
        )
    }
}

async fn insert(database: &Database, table: &str, count: usize, row: impl Fn(usize) -> String) {
    let mut connection = database.run("BEGIN").await;
    for first in (0..count).step_by(ROWS_AT_ONCE) {
        let rows: Vec<_> = (first..count).take(ROWS_AT_ONCE).map(&row).collect();
        let statement = format!("INSERT INTO {table} VALUES {}", rows.join(","));
        connection.run(&statement).await.unwrap();
    }
    connection.run("COMMIT").await.unwrap();
}

fn revision(day: usize) -> usize {
    FIRST_REVISION + (day - 1) * DAY_SECONDS * 1000
}

/// It fits a signed column as it is.
fn incarnation(user: usize) -> u64 {
    scatter(user + 1) >> 1
}

/// Stands in for a random number, and takes as much room as one.
fn scatter(number: usize) -> u64 {
    (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// FNV-1a, with its high bits folded in.
fn shard(id: &str) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    for byte in id.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    (hash ^ (hash >> 16)) % 64
}
