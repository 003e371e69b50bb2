//! Adds any number of users to the sample of format 2. Each is a copy of the old release's own rows
//! and keys for one user, under another id and incarnation.

use super::sample::Sample;
use crate::harness::Database;

/// They have two events, an archived month and an open one.
pub(crate) const MODEL: &str = "签到:007";

/// Above the sample's user numbers.
const FIRST_NUMBER: usize = 100;
const USERS_AT_ONCE: usize = 5000;

/// Ids and incarnations are in no order, as real ones are.
pub(crate) fn id(member: usize) -> String {
    format!("crowd-{:016x}", incarnation(member).swap_bytes())
}

fn incarnation(member: usize) -> u64 {
    (member as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1
}

/// No server may have run on the sample yet.
pub(crate) async fn join(sample: &Sample, size: usize) {
    fill_database(&sample.database, size).await;
    fill_redis(sample, size);
}

async fn fill_database(database: &Database, size: usize) {
    let create = "BEGIN; CREATE TABLE crowd (member BIGINT, id TEXT, incarnation BIGINT)";
    let mut connection = database.run(create).await;
    for first in (0..size).step_by(USERS_AT_ONCE) {
        let row = |member| format!("({member}, '{}', {})", id(member), incarnation(member));
        let rows = Vec::from_iter((first..size).take(USERS_AT_ONCE).map(row));
        let insert = format!("INSERT INTO crowd VALUES {}", rows.join(","));
        connection.run(&insert).await.unwrap();
    }

    // A copy is the format's byte, the incarnation, and the rest.
    let record = match database {
        Database::Sqlite(_) => "unhex(printf('02%016x%s', incarnation, hex(substr(record, 10))))",
        Database::Postgres(_) => "overlay(record PLACING int8send(incarnation) FROM 2)",
    };
    let of_model = format!("FROM users WHERE user_id = '{MODEL}'");
    let standing = "revision, streak, streak_until, month_days, month_until, longest, points, \
                    oldest_open, oldest_archived, name, named, zone, checked_until, version";
    let marks = "month, revision, checked, made_up, frozen, revoked";
    let event = "id_time, at, points, streak, day, month_count, kind, restored, extras";
    let statements = format!(
        "INSERT INTO users (user_id, life, number, record, {standing}) \
         SELECT id, incarnation, {FIRST_NUMBER} + member, {record}, {standing} \
         FROM crowd, (SELECT * {of_model}) AS model; \
         INSERT INTO archive (life, {marks}) SELECT incarnation, {marks} \
         FROM crowd, (SELECT * FROM archive WHERE life = (SELECT life {of_model})) AS model; \
         INSERT INTO events (position, user_number, id_random, {event}) \
         SELECT (SELECT last_position FROM installation) + turn * {size} + member + 1, \
         {FIRST_NUMBER} + member, incarnation + turn, {event} \
         FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY position) - 1 AS turn \
         FROM events WHERE user_number = (SELECT number {of_model})) AS model, crowd; \
         UPDATE installation SET last_position = (SELECT MAX(position) FROM events), \
         last_user_number = {FIRST_NUMBER} + {size}; \
         DROP TABLE crowd; COMMIT"
    );
    connection.run(&statements).await.unwrap();
}

fn fill_redis(sample: &Sample, size: usize) {
    let redis = &sample.redis;
    let record: Vec<u8> = redis.run(&["GET", &redis.key(&format!("*:u:{MODEL}"))]);
    let march: Vec<u8> = redis.run(&["GET", &redis.key(&format!("*:m:2026-03:{MODEL}"))]);
    let mut connection = redis.connection();
    for first in (0..size).step_by(USERS_AT_ONCE) {
        let mut commands = redis::pipe();
        for member in (first..size).take(USERS_AT_ONCE) {
            let id = id(member);
            let stem = format!("daybit:{{{}}}", shard(&id));
            // It follows the format's byte, the version and the bit number.
            let mut record = record.clone();
            record[13..21].copy_from_slice(&incarnation(member).to_be_bytes());
            commands.set(format!("{stem}:u:{id}"), record);
            commands.set(format!("{stem}:m:2026-03:{id}"), &march);
        }
        commands.exec(&mut connection).unwrap();
    }
}

/// FNV-1a, with its high bits folded in.
fn shard(id: &str) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    for byte in id.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    (hash ^ (hash >> 16)) % 64
}
